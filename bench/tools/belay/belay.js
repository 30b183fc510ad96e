#!/usr/bin/env node
import fs from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";

const TODAY = "2025-03-10";
const PLANS = ["monthly", "annual", "student"],
  WALLS = ["cave", "slab", "tower", "arch"];
const STYLES = ["boulder", "top-rope", "lead"],
  LEVELS = ["beginner", "intermediate", "advanced"];
const RATES = { adult: 22, youth: 14, concession: 17 },
  GEAR = { shoes: 5, harness: 4, chalk: 2 };
const rows = (keys, list) => list.map((r) => Object.fromEntries(keys.split(" ").map((k, i) => [k, r[i]])));
const seed = () => ({
  members: rows("id name email plan status certs", [
    ["M1", "Ana Ruiz", "ana@example.com", "annual", "active", ["top-rope", "lead"]],
    ["M2", "Ben Okafor", "ben@example.com", "monthly", "active", ["top-rope"]],
    ["M3", "Chloe Park", "chloe@example.com", "student", "active", []],
    ["M4", "Dev Shah", "dev@example.com", "monthly", "frozen", []],
    ["M5", "Elin Berg", "elin@example.com", "annual", "active", ["top-rope"]],
    ["M6", "Femi Cole", "femi@example.com", "monthly", "active", []],
    ["M7", "Greta Voss", "greta@example.com", "student", "frozen", ["top-rope"]],
    ["M8", "Hugo Lane", "hugo@example.com", "monthly", "active", []],
  ]),
  routes: rows("id name wall style grade color setter setOn stripped", [
    ["R1", "Bat Hang", "cave", "boulder", "V5", "black", "Mika", "2024-12-02", false],
    ["R2", "Tiptoe", "slab", "boulder", "V1", "green", "Jonas", "2025-01-13", false],
    ["R3", "Long Haul", "tower", "lead", "5.11b", "red", "Mika", "2024-11-18", false],
    ["R4", "First Steps", "tower", "top-rope", "5.7", "yellow", "Rosa", "2025-02-03", false],
    ["R5", "Keystone", "arch", "lead", "5.12a", "blue", "Jonas", "2025-02-17", false],
    ["R6", "Pinch Me", "cave", "boulder", "V3", "pink", "Rosa", "2025-03-03", false],
  ]),
  classes: rows("id title date time coach level capacity roster", [
    ["C1", "Intro to Belaying", "2025-03-12", "18:00", "Rosa", "beginner", 8, ["M3", "M6"]],
    ["C2", "Lead Clinic", "2025-03-15", "10:00", "Mika", "advanced", 4, ["M2"]],
    ["C3", "Footwork", "2025-03-18", "19:00", "Jonas", "intermediate", 10, ["M1", "M5"]],
    ["C4", "Morning Mobility", "2025-03-20", "07:30", "Rosa", "beginner", 12, []],
  ]),
  passes: rows("id guest rate date rentals total refunded", [
    ["P1", "Ian Moss", "adult", "2025-03-08", ["shoes"], 27, false],
    ["P2", "Jade Wu", "youth", "2025-03-09", [], 14, false],
    ["P3", "Karl Roth", "adult", TODAY, [], 22, false],
    ["P4", "Lena Diaz", "concession", "2025-03-14", [], 17, false],
  ]),
  visits: rows("member date", [
    ["M1", "2025-03-03"],
    ["M2", "2025-03-05"],
    ["M1", "2025-03-08"],
  ]),
});
const program = new Command("belay").description(`Climbing gym front desk (today is ${TODAY})`);
const fail = (msg) => program.error(`error: ${msg}`);
let db;
const run =
  (fn) =>
  (...args) => {
    const file = process.env.STORE || fail("STORE is not set");
    db = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : seed();
    const out = fn(...args);
    fs.writeFileSync(file, JSON.stringify(db, null, 1));
    const line = (r) =>
      Object.entries(r)
        .map(([k, v]) => `${k}=${JSON.stringify(v)}`)
        .join(" ");
    console.log([out].flat().map(line).join("\n") || "Nothing found.");
  };
const get = (kind, id) => db[kind].find((r) => r.id === id) || fail(`no ${id} among ${kind}`);
const add = (kind, r) => {
  r = { id: kind[0].toUpperCase() + (db[kind].length + 1), ...r };
  db[kind].push(r);
  return r;
};
const match = (r, o, ...keys) => keys.every((k) => !o[k] || r[k].toLowerCase() === o[k].toLowerCase());
const check = (ok, msg) => (v) => {
  if (!ok(v)) throw new InvalidArgumentError(msg);
  return v;
};
const date = check(
  (v) => /^\d{4}-\d\d-\d\d$/.test(v) && new Date(v).toJSON()?.startsWith(v),
  "Expected YYYY-MM-DD.",
);
const time = check((v) => /^([01]\d|2[0-3]):[0-5]\d$/.test(v), "Expected 24-hour HH:MM.");
const grade = check((v) => /^(V\d\d?|5\.\d\d?[a-d]?)$/.test(v), "Expected a grade such as V4 or 5.10a.");
const count = (v) => +check((x) => /^[1-9]\d*$/.test(x), "Expected a positive integer.")(v);
const pick = (flags, text, choices) => new Option(flags, text).choices(choices);
const active = (id) => {
  const m = get("members", id);
  return m.status === "active" ? m : fail(`${id} is ${m.status}`);
};

program
  .command("checkin <member-id>")
  .description("Record a member visit for today")
  .action(
    run((id) => {
      active(id);
      db.visits.push({ member: id, date: TODAY });
      return db.visits.at(-1);
    }),
  );

const member = program.command("member").description("Manage memberships");
member
  .command("list")
  .description("List members")
  .option("-s, --search <text>", "part of a name or email")
  .addOption(pick("--plan <plan>", "only this plan", PLANS))
  .addOption(pick("--status <status>", "only this status", ["active", "frozen", "cancelled"]))
  .action(
    run((o) =>
      db.members.filter(
        (m) =>
          match(m, o, "plan", "status") &&
          `${m.name} ${m.email}`.toLowerCase().includes((o.search ?? "").toLowerCase()),
      ),
    ),
  );
member
  .command("show <member-id>")
  .description("Show a member with their visits and classes")
  .action(
    run((id) => ({
      ...get("members", id),
      visits: db.visits.filter((v) => v.member === id).map((v) => v.date),
      classes: db.classes.filter((c) => c.roster.includes(id)).map((c) => c.id),
    })),
  );
member
  .command("join <name>")
  .description("Sign up a new member")
  .requiredOption("-e, --email <address>", "email address (required)")
  .addOption(pick("--plan <plan>", "membership plan (required)", PLANS).makeOptionMandatory())
  .action(run((name, o) => add("members", { name, ...o, status: "active", certs: [] })));
member
  .command("edit <member-id>")
  .description("Change a member's details or plan")
  .option("--name <name>", "full name")
  .option("-e, --email <address>", "email address")
  .addOption(pick("--plan <plan>", "membership plan", PLANS))
  .action(
    run((id, o) =>
      Object.keys(o).length ? Object.assign(get("members", id), o) : fail("nothing to change"),
    ),
  );
member
  .command("freeze <member-id>")
  .description("Put a membership on hold")
  .requiredOption("--until <date>", "last day on hold, YYYY-MM-DD (required)", date)
  .action(run((id, o) => Object.assign(active(id), { status: "frozen", frozenUntil: o.until })));
member
  .command("thaw <member-id>")
  .description("Take a membership off hold")
  .action(
    run((id) => {
      const m = get("members", id);
      if (m.status !== "frozen") fail(`${id} is not frozen`);
      delete m.frozenUntil;
      m.status = "active";
      return m;
    }),
  );
member
  .command("certify <member-id>")
  .description("Record a passed belay test")
  .addOption(pick("--test <test>", "test passed (required)", STYLES.slice(1)).makeOptionMandatory())
  .action(
    run((id, o) => {
      const m = active(id);
      m.certs = [...new Set([...m.certs, o.test])];
      return m;
    }),
  );
member
  .command("cancel <member-id>")
  .description("End a membership")
  .option("--reason <text>", "why they are leaving")
  .action(run((id, o) => Object.assign(get("members", id), { status: "cancelled", ...o })));

const route = program.command("route").description("Manage routes and boulder problems");
route
  .command("list")
  .description("List routes on the walls")
  .addOption(pick("--wall <wall>", "only this wall", WALLS))
  .addOption(pick("--style <style>", "only this style", STYLES))
  .option("--setter <name>", "only this setter")
  .option("--set-before <date>", "set before YYYY-MM-DD", date)
  .option("-a, --all", "include stripped routes")
  .action(
    run((o) =>
      db.routes.filter(
        (r) =>
          match(r, o, "wall", "style", "setter") &&
          (o.all || !r.stripped) &&
          (!o.setBefore || r.setOn < o.setBefore),
      ),
    ),
  );
route
  .command("set <name>")
  .description("Record a newly set route")
  .addOption(pick("--wall <wall>", "wall (required)", WALLS).makeOptionMandatory())
  .addOption(pick("--style <style>", "climbing style", STYLES).default("boulder"))
  .requiredOption("-g, --grade <grade>", "V or YDS grade (required)", grade)
  .requiredOption("--color <color>", "hold color (required)")
  .requiredOption("--setter <name>", "who set it (required)")
  .action(run((name, o) => add("routes", { name, ...o, setOn: TODAY, stripped: false })));
route
  .command("strip <route-ids...>")
  .description("Take routes off the wall")
  .action(run((ids) => ids.map((id) => Object.assign(get("routes", id), { stripped: true }))));

const cls = program.command("class").description("Manage classes");
cls
  .command("list")
  .description("List classes with their rosters")
  .option("--coach <name>", "only this coach")
  .option("--date <date>", "only on YYYY-MM-DD", date)
  .addOption(pick("--level <level>", "only this level", LEVELS))
  .action(run((o) => db.classes.filter((c) => match(c, o, "coach", "date", "level"))));
cls
  .command("schedule <title>")
  .description("Put a class on the timetable")
  .requiredOption("--date <date>", "YYYY-MM-DD (required)", date)
  .requiredOption("--time <time>", "start, HH:MM (required)", time)
  .requiredOption("--coach <name>", "who teaches it (required)")
  .addOption(pick("--level <level>", "level", LEVELS).default("beginner"))
  .option("--capacity <n>", "number of places", count, 8)
  .action(run((title, o) => add("classes", { title, ...o, roster: [] })));
cls
  .command("book <class-id> <member-id>")
  .description("Book a member into a class")
  .option("--undo", "remove the booking instead")
  .action(
    run((cid, mid, o) => {
      const c = get("classes", cid),
        booked = c.roster.includes(mid);
      if (o.undo) {
        if (!booked) fail(`${mid} is not booked`);
        c.roster = c.roster.filter((x) => x !== mid);
        return c;
      }
      active(mid);
      if (booked) fail(`${mid} is already booked`);
      if (c.roster.length >= c.capacity) fail(`${cid} is full`);
      c.roster.push(mid);
      return c;
    }),
  );

const pass = program.command("pass").description("Manage day passes");
pass
  .command("sell <guest>")
  .description("Sell a day pass")
  .addOption(pick("--rate <rate>", "price band", Object.keys(RATES)).default("adult"))
  .option("--date <date>", "valid on YYYY-MM-DD", date, TODAY)
  .addOption(pick("--rent <gear...>", "rental gear", Object.keys(GEAR)))
  .action(
    run((guest, { rate, date, rent = [] }) =>
      add("passes", {
        guest,
        rate,
        date,
        rentals: rent,
        total: rent.reduce((n, g) => n + GEAR[g], RATES[rate]),
        refunded: false,
      }),
    ),
  );
pass
  .command("list")
  .description("List day passes sold")
  .option("--from <date>", "valid on or after YYYY-MM-DD", date)
  .option("--to <date>", "valid on or before YYYY-MM-DD", date)
  .action(run((o) => db.passes.filter((p) => (!o.from || p.date >= o.from) && (!o.to || p.date <= o.to))));
pass
  .command("refund <pass-id>")
  .description("Refund a day pass")
  .option("--reason <text>", "why it was refunded")
  .action(
    run((id, o) => {
      const p = get("passes", id);
      if (p.refunded) fail(`${id} is already refunded`);
      return Object.assign(p, { refunded: true, ...o });
    }),
  );
program.parse();
