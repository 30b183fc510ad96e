#!/usr/bin/env node
import fs from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const TODAY = "2025-10-14";
if (process.argv.length > 2) {
  const help = process.argv[2] === "--help";
  console[help ? "log" : "error"](
    "Usage: STORE=data.json plenary.js\nMCP server (stdio) for conference talks, speakers, rooms and registrations.",
  );
  process.exit(help ? 0 : 2);
}
const table = (keys, rows) => rows.map((r) => Object.fromEntries(keys.split(" ").map((k, i) => [k, r[i]])));
const at = (room_id, day, start_time) => ({ room_id, day, start_time });
const seed = () => ({
  speakers: table("id full_name email affiliation", [
    ["SP1", "Amara Okafor", "amara@example.org", "Northwind"],
    ["SP2", "Lars Holm", "lars@example.org", "Fjord Labs"],
    ["SP3", "Mei Tanaka", "mei@example.org", "Kumo"],
    ["SP4", "Diego Ruiz", "diego@example.org", "Northwind"],
    ["SP5", "Priya Nair", "priya@example.org", "Lantern"],
  ]),
  rooms: table("id name capacity equipment", [
    ["R1", "Main Hall", 400, ["projector", "livestream", "hearing_loop"]],
    ["R2", "Cedar", 120, ["projector"]],
    ["R3", "Birch", 40, ["whiteboard"]],
  ]),
  talks: table("id title speaker_ids track format duration_minutes status slot", [
    ["T1", "The Next Ten Years", ["SP1"], "web", "keynote", 60, "accepted", at("R1", "2025-10-14", "09:00")],
    ["T2", "Postgres at Scale", ["SP2"], "data", "session", 45, "accepted", at("R2", "2025-10-14", "11:00")],
    [
      "T3",
      "Passkeys in Practice",
      ["SP3"],
      "security",
      "session",
      30,
      "accepted",
      at("R2", "2025-10-15", "10:00"),
    ],
    ["T4", "Hands-on Tracing", ["SP4"], "ops", "workshop", 120, "accepted", null],
    ["T5", "CSS Without Tears", ["SP5"], "web", "session", 30, "accepted", null],
    ["T6", "Streaming Joins", ["SP2"], "data", "session", 45, "submitted", null],
    ["T7", "My Worst Outage", ["SP4"], "ops", "lightning", 10, "submitted", null],
    ["T8", "Blockchain for Forms", ["SP5"], "web", "session", 30, "submitted", null],
    ["T9", "Threat Models", ["SP3"], "security", "session", 45, "submitted", null],
  ]),
  registrations: table("id full_name email ticket_type dietary status", [
    ["REG101", "Tom Baker", "tom@example.com", "standard", "none", "confirmed"],
    ["REG102", "Ines Costa", "ines@example.com", "student", "vegan", "confirmed"],
    ["REG103", "Yusuf Demir", "yusuf@example.com", "vip", "halal", "checked_in"],
    ["REG104", "Hannah Weiss", "hannah@example.com", "standard", "vegetarian", "confirmed"],
    ["REG105", "Kofi Mensah", "kofi@example.com", "standard", "none", "confirmed"],
    ["REG106", "Olga Petrova", "olga@example.com", "sponsor", "none", "confirmed"],
    ["REG107", "Sam Lee", "sam@example.com", "student", "none", "confirmed"],
    ["REG108", "Ruth Adler", "ruth@example.com", "standard", "gluten_free", "confirmed"],
  ]),
});

const server = new McpServer(
  { name: "plenary", version: "1.0.0" },
  { instructions: `The conference runs 14-16 October 2025. Today is ${TODAY}.` },
);
let db;
const fail = (msg) => {
  throw new Error(msg);
};
const obj = (shape) => z.object(shape).strict();
const tool = (name, description, shape, fn) =>
  server.registerTool(name, { description, inputSchema: obj(shape) }, (args) => {
    const file = process.env.STORE || fail("STORE is not set");
    db = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : seed();
    const text = JSON.stringify(fn(args));
    fs.writeFileSync(file, JSON.stringify(db, null, 1));
    return { content: [{ type: "text", text }] };
  });
const get = (kind, id) => db[kind].find((x) => x.id === id) ?? fail(`${id} not found in ${kind}`);
const add = (kind, prefix, row, base = 1) => {
  db[kind].push({ id: prefix + (db[kind].length + base), ...row });
  return db[kind].at(-1);
};
const has = (text, q = "") => text.toLowerCase().includes(q.toLowerCase());
const is = (value, wanted) => wanted === undefined || value === wanted;
const patch = (row, changes) =>
  Object.keys(changes).length ? Object.assign(row, changes) : fail("Nothing to change");
const freeEmail = (kind, address) =>
  db[kind].some((x) => x.email === address && x.status !== "cancelled") &&
  fail(`${address} is already in ${kind}`);
const live = (id) => {
  const r = get("registrations", id);
  return r.status === "cancelled" ? fail(`${id} is cancelled`) : r;
};
const mins = (t) => t.slot.start_time.split(":").reduce((h, m) => h * 60 + +m, 0);
const noClash = (t) => {
  const other =
    t.slot &&
    db.talks.find(
      (o) =>
        o !== t &&
        o.slot?.day === t.slot.day &&
        mins(o) < mins(t) + t.duration_minutes &&
        mins(t) < mins(o) + o.duration_minutes &&
        (o.slot.room_id === t.slot.room_id || o.speaker_ids.some((s) => t.speaker_ids.includes(s))),
    );
  return other ? fail(`Room or speaker clash with ${other.id}`) : t;
};

const str = (text) => z.string().min(1).describe(text);
const talk_id = str("Talk id, e.g. T1"),
  speaker_id = str("Speaker id, e.g. SP1"),
  room_id = str("Room id, e.g. R1"),
  registration_id = str("Registration id, e.g. REG101");
const full_name = str("Full name"),
  email = z.string().email().describe("Email address"),
  affiliation = str("Employer or institution"),
  title = str("Talk title");
const track = z.enum(["web", "data", "security", "ops"]).describe("Programme track");
const format = z.enum(["keynote", "session", "workshop", "lightning"]).describe("Kind of talk");
const duration_minutes = z.number().int().min(5).max(240).describe("Length in minutes");
const speaker_ids = z.array(speaker_id).min(1).describe("All speakers of the talk");
const day = z.enum(["2025-10-14", "2025-10-15", "2025-10-16"]).describe("Conference day");
const ticket_type = z.enum(["standard", "student", "vip", "sponsor"]).describe("Ticket type");
const dietary = z.enum(["none", "vegetarian", "vegan", "halal", "gluten_free"]).describe("Catering need");
const equipment = z
  .array(z.enum(["projector", "livestream", "hearing_loop", "whiteboard"]))
  .describe("Equipment in the room");
const capacity = z.number().int().positive();

tool(
  "search_talks",
  "Find talks by title, track, status or speaker",
  {
    query: str("Text in the title").optional(),
    track: track.optional(),
    speaker_id: speaker_id.optional(),
    status: z.enum(["submitted", "accepted", "rejected", "waitlisted"]).describe("Review status").optional(),
    scheduled: z.boolean().describe("Whether it has a slot").optional(),
  },
  (a) =>
    db.talks.filter(
      (t) =>
        has(t.title, a.query) &&
        is(t.track, a.track) &&
        is(t.status, a.status) &&
        is(!!t.slot, a.scheduled) &&
        (!a.speaker_id || t.speaker_ids.includes(a.speaker_id)),
    ),
);
tool("get_talk", "Show one talk with its speakers and slot", { talk_id }, (a) => {
  const t = get("talks", a.talk_id);
  return { ...t, speakers: t.speaker_ids.map((s) => get("speakers", s)) };
});
tool(
  "submit_talk",
  "Enter a talk proposal",
  { title, speaker_ids, track, format: format.default("session"), duration_minutes },
  (a) => {
    for (const s of a.speaker_ids) get("speakers", s);
    return add("talks", "T", { ...a, status: "submitted", slot: null });
  },
);
tool(
  "update_talk",
  "Change a talk's details",
  {
    talk_id,
    changes: obj({ title, speaker_ids, track, format, duration_minutes })
      .partial()
      .describe("Fields to replace"),
  },
  (a) => {
    for (const s of a.changes.speaker_ids ?? []) get("speakers", s);
    return noClash(patch(get("talks", a.talk_id), a.changes));
  },
);
tool(
  "review_talk",
  "Record the committee's decision on a talk",
  {
    talk_id,
    decision: z.enum(["accept", "reject", "waitlist"]).describe("Decision"),
    comment: str("Note for the speaker").optional(),
  },
  (a) => {
    const t = get("talks", a.talk_id);
    return Object.assign(t, {
      status: `${a.decision}ed`,
      comment: a.comment,
      slot: a.decision === "accept" ? t.slot : null,
    });
  },
);
tool(
  "schedule_talk",
  "Put an accepted talk in a slot, or move it",
  {
    talk_id,
    slot: obj({
      room_id,
      day,
      start_time: z
        .string()
        .regex(/^([01]\d|2[0-3]):[0-5]\d$/)
        .describe("Start, HH:MM"),
    }).describe("Where and when"),
  },
  (a) => {
    const t = get("talks", a.talk_id);
    get("rooms", a.slot.room_id);
    return t.status === "accepted"
      ? noClash(Object.assign(t, { slot: a.slot }))
      : fail(`${t.id} is ${t.status}, not accepted`);
  },
);
tool("unschedule_talk", "Take a talk off the agenda, keeping it accepted", { talk_id }, (a) => {
  const t = get("talks", a.talk_id);
  return t.slot ? Object.assign(t, { slot: null }) : fail(`${t.id} has no slot`);
});
tool(
  "get_agenda",
  "Show the programme in time order",
  { day: day.optional(), room_id: room_id.optional() },
  (a) => {
    if (a.room_id) get("rooms", a.room_id);
    return db.talks
      .filter((t) => t.slot && is(t.slot.day, a.day) && is(t.slot.room_id, a.room_id))
      .sort((x, y) => x.slot.day.localeCompare(y.slot.day) || mins(x) - mins(y));
  },
);
tool(
  "search_speakers",
  "Find speakers by name or affiliation",
  { query: str("Text to look for").optional() },
  (a) => db.speakers.filter((s) => has(`${s.full_name} ${s.affiliation ?? ""}`, a.query)),
);
tool("add_speaker", "Add a speaker", { full_name, email, affiliation: affiliation.optional() }, (a) => {
  freeEmail("speakers", a.email);
  return add("speakers", "SP", a);
});
tool(
  "update_speaker",
  "Change a speaker's details",
  {
    speaker_id,
    changes: obj({ full_name, email, affiliation, bio: str("Short biography") })
      .partial()
      .describe("Fields to replace"),
  },
  (a) => patch(get("speakers", a.speaker_id), a.changes),
);
tool(
  "list_rooms",
  "List rooms, optionally by size and equipment",
  { min_capacity: capacity.describe("Fewest seats").optional(), equipment: equipment.optional() },
  (a) =>
    db.rooms.filter(
      (r) => r.capacity >= (a.min_capacity ?? 0) && (a.equipment ?? []).every((e) => r.equipment.includes(e)),
    ),
);
tool(
  "add_room",
  "Add a room",
  { name: str("Room name"), capacity: capacity.describe("Seats"), equipment: equipment.default([]) },
  (a) => (db.rooms.some((r) => r.name === a.name) ? fail(`${a.name} already exists`) : add("rooms", "R", a)),
);
tool(
  "register_attendee",
  "Register someone for the conference",
  {
    attendee: obj({ full_name, email }).describe("Who is coming"),
    ticket_type,
    dietary: dietary.default("none"),
  },
  ({ attendee, ...rest }) => {
    freeEmail("registrations", attendee.email);
    return add("registrations", "REG", { ...attendee, ...rest, status: "confirmed" }, 101);
  },
);
tool(
  "search_registrations",
  "Find and count registrations",
  {
    query: str("Text in the name or email").optional(),
    ticket_type: ticket_type.optional(),
    dietary: dietary.optional(),
    status: z.enum(["confirmed", "checked_in", "cancelled"]).describe("Registration status").optional(),
  },
  (a) => {
    const results = db.registrations.filter(
      (r) =>
        has(`${r.full_name} ${r.email}`, a.query) &&
        ["ticket_type", "dietary", "status"].every((k) => is(r[k], a[k])),
    );
    return { count: results.length, results };
  },
);
tool(
  "update_registration",
  "Change a registration's details",
  {
    registration_id,
    changes: obj({ full_name, email, ticket_type, dietary }).partial().describe("Fields to replace"),
  },
  (a) => patch(live(a.registration_id), a.changes),
);
tool("check_in", "Mark an attendee as arrived", { registration_id }, (a) => {
  const r = live(a.registration_id);
  return r.status === "checked_in"
    ? fail(`${r.id} is already checked in`)
    : Object.assign(r, { status: "checked_in", checked_in_on: TODAY });
});
tool(
  "cancel_registration",
  "Cancel a registration",
  {
    registration_id,
    refund: z.enum(["full", "half", "none"]).describe("How much is paid back"),
    reason: str("Why").optional(),
  },
  ({ registration_id: id, ...rest }) => Object.assign(live(id), { status: "cancelled", ...rest }),
);
await server.connect(new StdioServerTransport());
