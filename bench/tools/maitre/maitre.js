#!/usr/bin/env node
// A strict MCP server for a restaurant's bookings. Data lives in the JSON file named by STORE.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const AREAS = ["main_room", "terrace", "counter", "private_room"];
const STAGES = ["pencilled", "confirmed", "seated", "departed", "no_show"];
const DIETS = ["vegan", "vegetarian", "gluten_free", "nut_allergy", "shellfish_allergy"];
const TABLES = [2, 4, 6, 2, 4, 8, 2, 14].map((seats, n) => ({
  table: n + 1,
  seats,
  area: AREAS[[0, 0, 0, 1, 1, 1, 2, 3][n]],
}));

function seed() {
  const names = ["ana", "bo", "chen", "dee", "eli", "fay", "gus", "hal", "ivo", "jo", "kit", "lu"];
  const bookings = names.map((name, n) => ({
    ref: `B-${201 + n}`,
    guest: { name, phone: `555-01${10 + n}` },
    covers: [2, 4, 6, 10][n % 4],
    slot: { date: `2027-03-${12 + Math.floor(n / 4)}`, time: ["12:30", "19:00", "20:30"][n % 3] },
    durationMinutes: 90,
    area: ["counter", "terrace", "main_room", "private_room"][n % 4],
    stage: STAGES[n % 2],
    dietary: n % 5 ? [] : ["vegan"],
    deposits: [],
  }));
  return { bookings, blocks: [], next: 213 };
}

const { STORE } = process.env;
const server = new McpServer({ name: "maitre", version: "0.6.0" });

function tool(name, description, shape, run) {
  server.registerTool(name, { description, inputSchema: z.strictObject(shape) }, (input) => {
    const db = STORE && existsSync(STORE) ? JSON.parse(readFileSync(STORE, "utf8")) : seed();
    const result = run(db, input);
    if (STORE) writeFileSync(STORE, JSON.stringify(db, null, 2));
    return { content: [{ type: "text", text: JSON.stringify(result) }] };
  });
}

function booking(db, ref) {
  const found = db.bookings.find((each) => each.ref === ref);
  if (!found) throw new Error(`No booking ${ref}`);
  return found;
}

const minutes = (time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
const ref = z.string().describe("Booking reference, such as B-201");
const date = z.iso.date();
const time = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Expected HH:MM");
const slot = z.strictObject({ date, time });
const covers = z.int().min(1).max(14).describe("Number of diners");
const area = z.enum(AREAS);
const extras = {
  durationMinutes: z.int().min(30).max(300).optional(),
  dietary: z.array(z.enum(DIETS)).optional(),
  remarks: z.string().optional(),
};

tool(
  "find_bookings",
  "Search the book. Every filter given must match.",
  {
    date: date.optional(),
    guestName: z.string().optional(),
    area: area.optional(),
    stages: z.array(z.enum([...STAGES, "cancelled"])).optional(),
    minCovers: covers.optional(),
  },
  (db, query) =>
    db.bookings
      .filter((each) => !query.date || each.slot.date === query.date)
      .filter((each) => !query.guestName || each.guest.name.toLowerCase() === query.guestName.toLowerCase())
      .filter((each) => !query.area || each.area === query.area)
      .filter((each) => !query.stages || query.stages.includes(each.stage))
      .filter((each) => each.covers >= (query.minCovers ?? 1)),
);

tool("get_booking", "Read one booking.", { ref }, (db, input) => booking(db, input.ref));

tool("free_tables", "Tables that can take a party.", { slot, covers, area: area.optional() }, (db, input) => {
  const at = minutes(input.slot.time);
  const closed = db.blocks.filter((each) => each.date === input.slot.date).flatMap((each) => each.tables);
  let free = TABLES.filter((each) => !closed.includes(each.table));
  for (const other of db.bookings) {
    const since = at - minutes(other.slot.time);
    const live = STAGES.slice(0, 3).includes(other.stage) && other.slot.date === input.slot.date;
    if (!live || since <= -90 || since >= other.durationMinutes) continue;
    const taken = free.find((each) => each.area === other.area && each.seats >= other.covers);
    free = free.filter((each) => each !== taken);
  }
  return free.filter((each) => each.seats >= input.covers && (!input.area || each.area === input.area));
});

const guest = z.strictObject({ name: z.string().min(1), phone: z.string().optional() });
tool(
  "book_table",
  "Take a booking.",
  { guest, covers, slot, area: area.optional(), ...extras },
  (db, input) => {
    const defaults = {
      area: "main_room",
      durationMinutes: 90,
      stage: "pencilled",
      dietary: [],
      deposits: [],
    };
    db.bookings.push({ ref: `B-${db.next++}`, ...defaults, ...input });
    return db.bookings.at(-1);
  },
);

const changes = z.strictObject({ covers, slot, area, ...extras }).partial();
tool("amend_booking", "Change a booking's details.", { ref, changes }, (db, input) =>
  Object.assign(booking(db, input.ref), input.changes),
);

tool("set_stage", "Record how far a booking has got.", { ref, stage: z.enum(STAGES) }, (db, input) =>
  Object.assign(booking(db, input.ref), { stage: input.stage }),
);

const payment = { amountCents: z.int().positive(), tender: z.enum(["card", "cash", "transfer", "voucher"]) };
tool("record_deposit", "Note money paid in advance.", { ref, ...payment }, (db, { ref, ...deposit }) => {
  booking(db, ref).deposits.push(deposit);
  return booking(db, ref);
});

const cancellation = { initiatedBy: z.enum(["guest", "house"]), reason: z.string().optional() };
tool("cancel_booking", "Cancel a booking.", { ref, ...cancellation }, (db, { ref, ...details }) =>
  Object.assign(booking(db, ref), { stage: "cancelled", cancellation: details }),
);

const tables = z.array(z.int().min(1).max(TABLES.length)).min(1);
tool(
  "block_tables",
  "Take tables out of use for a day.",
  { date, tables, reason: z.string() },
  (db, input) => {
    db.blocks.push(input);
    return input;
  },
);

const erasure = { guestName: z.string(), confirm: z.literal(true) };
tool("erase_guest", "Delete a guest and all their bookings for good.", erasure, (db, { guestName }) => {
  const gone = db.bookings.filter((each) => each.guest.name.toLowerCase() === guestName.toLowerCase());
  if (gone.length === 0) throw new Error(`No guest named ${guestName}`);
  db.bookings = db.bookings.filter((each) => !gone.includes(each));
  return { erased: gone.map((each) => each.ref) };
});

await server.connect(new StdioServerTransport());
