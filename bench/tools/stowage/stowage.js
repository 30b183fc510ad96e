#!/usr/bin/env node
// A strict backup manager. Data lives in the JSON file named by STORE.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { InvalidArgumentError, Option, program } from "commander";

function seed() {
  const jobs = [
    ["pg-main", "/var/lib/postgresql", "offsite", 6, 30, "active"],
    ["wiki", "/srv/wiki", "nas", 24, 14, "active"],
    ["mail", "/var/mail", "offsite", 12, 90, "active"],
    ["photos", "/data/photos", "cold", 168, 365, "active"],
    ["ci-cache", "/var/cache/ci", "nas", 24, 7, "suspended"],
    ["ledger", "/srv/ledger", "cold", 24, 730, "suspended"],
  ].map(([name, source, vault, every, keep, state]) => ({ name, source, vault, every, keep, state }));
  const snapshots = [8200, 640, 310, 25, 4100, 190, 52000, 2300, 1500, 870, 95, 12].map((sizeMb, n) => ({
    id: `s${101 + n}`,
    job: jobs[Math.floor(n / 2)].name,
    mode: n % 2 ? "incremental" : "full",
    sizeMb,
    health: n === 3 || n === 8 ? "damaged" : "intact",
    held: n % 10 === 0,
  }));
  return { jobs: jobs.map((job) => ({ ...job, codec: "zstd" })), snapshots, restores: [], next: 113 };
}

const { STORE } = process.env;
const db = STORE && existsSync(STORE) ? JSON.parse(readFileSync(STORE, "utf8")) : seed();
const fail = (message) => program.error(`error: ${message}`);
const job = (name) => db.jobs.find((each) => each.name === name) ?? fail(`no job named '${name}'`);
const snapshot = (id) => db.snapshots.find((each) => each.id === id) ?? fail(`no snapshot '${id}'`);
const choice = (flags, help, values) => new Option(flags, help).choices(values);
const vault = () => choice("--vault <vault>", "where snapshots are stored", ["nas", "offsite", "cold"]);
const codec = () => choice("--codec <codec>", "compression", ["zstd", "gzip", "raw"]);
const fits = (row, wanted) => Object.entries(wanted).every(([key, value]) => row[key] === value);

function whole(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Expected a positive whole number.");
  return Number(text);
}

function drop(doomed) {
  const held = doomed.find((each) => each.held);
  if (held) fail(`snapshot '${held.id}' is held`);
  db.snapshots = db.snapshots.filter((each) => !doomed.includes(each));
  return doomed;
}

function done(result) {
  if (STORE) writeFileSync(STORE, JSON.stringify(db, null, 2));
  if (program.opts().output === "json") return console.log(JSON.stringify(result, null, 2));
  const line = (row) => Object.entries(row).map(([key, value]) => `${key}=${value}`);
  const lines = [result].flat().map((row) => line(row).join("  "));
  console.log(lines.join("\n") || "(none)");
}

function command(usage, summary, options, action) {
  const sub = program.command(usage).description(summary);
  for (const option of options) sub.addOption(option);
  sub.action((...args) => done(action(...args)));
}

const text = (flags, help) => new Option(flags, help);
const number = (flags, help) => new Option(flags, help).argParser(whole);
const required = (option) => option.makeOptionMandatory();
const source = () => text("--source <path>", "directory to back up");
const every = () => number("--every <hours>", "hours between snapshots");
const keep = () => number("--keep <days>", "days to keep each snapshot");
const yes = () => required(text("-y, --yes", "confirm the deletion"));

program.name("stowage").description("Scheduled backups and their snapshots").version("1.4.0");
program.addOption(choice("-o, --output <format>", "output format", ["text", "json"]).default("text"));

const state = choice("--state <state>", "only jobs in this state", ["active", "suspended"]);
command("jobs", "list backup jobs", [vault(), state], (wanted) => db.jobs.filter((row) => fits(row, wanted)));
command("describe <job>", "show one job's settings", [], job);

const settings = [...[source(), vault(), every()].map(required), keep().default(30), codec().default("zstd")];
command("define <job>", "set up a new job", settings, (name, options) => {
  if (db.jobs.some((each) => each.name === name)) fail(`job '${name}' already exists`);
  db.jobs.push({ name, ...options, state: "active" });
  return job(name);
});
command("tune <job>", "change a job", [source(), vault(), every(), keep(), codec()], (name, options) => {
  if (Object.keys(options).length === 0) fail("nothing to change");
  return Object.assign(job(name), options);
});

const why = required(text("--reason <text>", "why, for the next operator"));
command("suspend <job>", "stop a job's schedule", [why], (name, { reason }) =>
  Object.assign(job(name), { state: "suspended", reason }),
);
command("resume <job>", "restart a job's schedule", [], (name) => {
  delete job(name).reason;
  return Object.assign(job(name), { state: "active" });
});

const capturing = [
  choice("--mode <mode>", "what to copy", ["full", "incremental"]).default("incremental"),
  text("--note <text>", "a remark stored with the snapshot"),
];
command("capture <job>", "take a snapshot now", capturing, (name, options) => {
  const id = `s${db.next++}`;
  const sizeMb = options.mode === "full" ? 1000 : 50;
  db.snapshots.push({ id, job: job(name).name, ...options, sizeMb, health: "intact", held: false });
  return snapshot(id);
});

const filters = [
  choice("--health <health>", "result of the last check", ["intact", "damaged"]),
  number("--min-size <mb>", "at least this many megabytes"),
  number("--last <count>", "only the newest ones"),
];
command("snapshots [job]", "list snapshots, oldest first", filters, (name, { minSize, last, ...wanted }) => {
  if (name) wanted.job = job(name).name;
  return db.snapshots.filter((row) => fits(row, wanted) && row.sizeMb >= (minSize ?? 0)).slice(-(last ?? 0));
});

const restoring = [
  required(text("--into <dir>", "directory to write to")),
  text("--only <globs...>", "restore only matching files"),
  choice("--on-conflict <policy>", "when a file exists", ["skip", "replace", "rename"]).default("skip"),
];
command("restore <snapshot>", "copy a snapshot's files out", restoring, (id, options) => {
  if (snapshot(id).health === "damaged") fail(`snapshot '${id}' is damaged`);
  db.restores.push({ snapshot: id, ...options });
  return db.restores.at(-1);
});
command("hold <snapshot>", "protect from deletion", [text("--release", "lift the hold")], (id, { release }) =>
  Object.assign(snapshot(id), { held: !release }),
);
command("forget <snapshots...>", "delete snapshots for good", [yes()], (ids) => drop(ids.map(snapshot)));
command("retire <job>", "delete a job and all its snapshots", [yes()], (name) => {
  const retired = job(name);
  const gone = drop(db.snapshots.filter((each) => each.job === name));
  db.jobs = db.jobs.filter((each) => each !== retired);
  return { retired: name, snapshotsDeleted: gone.length };
});

program.parse();
