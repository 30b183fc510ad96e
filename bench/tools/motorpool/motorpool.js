#!/usr/bin/env node
// A strict CLI for a company's shared vehicles. Data lives in the JSON file named by STORE.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import yargs from "yargs";
import { hideBin } from "yargs/helpers";

const KINDS = ["car", "van", "pickup"];
const DEPOTS = ["north", "harbour", "airport"];

function seed() {
  const vehicles = Array.from({ length: 12 }, (_, n) => ({
    id: `V${10 + n}`,
    plate: `KX-${400 + n * 7}`,
    kind: KINDS[n % 3],
    depot: DEPOTS[Math.floor(n / 4)],
    odometer: 10000 * (n + 1),
    status: n % 4 === 1 ? "out" : "parked",
  }));
  const trips = [
    { id: "T1", vehicle: "V11", driver: "ana", purpose: "delivery", open: true },
    { id: "T2", vehicle: "V15", driver: "bo", purpose: "site-visit", open: true },
    { id: "T3", vehicle: "V19", driver: "chen", purpose: "personal", open: true },
  ];
  const services = [
    { id: "S1", vehicle: "V12", work: "tyres", on: "2027-04-02", pending: true },
    { id: "S2", vehicle: "V16", work: "brakes", on: "2027-04-06", pending: true },
    { id: "S3", vehicle: "V20", work: "inspection", on: "2027-04-09", pending: true },
  ];
  return { vehicles, trips, services, fills: [], next: 22 };
}

const { STORE } = process.env;
const db = STORE && existsSync(STORE) ? JSON.parse(readFileSync(STORE, "utf8")) : seed();

function fail(message) {
  console.error(`motorpool: ${message}`);
  process.exit(1);
}

const find = (table, id) => db[table].find((row) => row.id === id) ?? fail(`${id} not found in ${table}`);
const where = (table, wanted) =>
  db[table].filter((row) => Object.entries(wanted).every(([key, v]) => v === undefined || row[key] === v));
const insert = (table, row) => db[table][db[table].push(row) - 1];
const text = (describe) => ({ describe, type: "string", requiresArg: true });
const flag = (describe) => ({ describe, type: "boolean" });
const oneOf = (describe, choices) => ({ ...text(describe), choices });
const needed = (option) => ({ ...option, demandOption: true });
const matching = (describe, pattern, convert) => ({
  ...text(describe),
  coerce(value) {
    if (!pattern.test(value)) throw new Error(`Invalid value "${value}", expected: ${describe}`);
    return convert(value);
  },
});
const amount = (describe) => matching(describe, /^\d+(\.\d+)?$/, Number);

function verb(command, describe, options, run) {
  const handler = (argv) => {
    const given = Object.keys(options).filter((key) => argv[key] !== undefined);
    const repeated = given.find((key) => Array.isArray(argv[key]));
    if (repeated) fail(`--${repeated} may be given only once`);
    const result = run(Object.fromEntries(given.map((key) => [key, argv[key]])), argv);
    if (STORE) writeFileSync(STORE, JSON.stringify(db, null, 2));
    if (argv.json) return console.log(JSON.stringify(result, null, 2));
    const cells = (row) => Object.entries(row).map(([key, value]) => `${key}: ${value}`);
    const lines = [result].flat().map((row) => cells(row).join(", "));
    console.log(lines.join("\n") || "Nothing found.");
  };
  return { command, describe, builder: options, handler };
}

const kind = oneOf("body type", KINDS);
const depot = oneOf("home depot", DEPOTS);
const plate = text("registration plate");
const odometer = amount("odometer reading in km");
const cost = amount("cost in euros");
const status = oneOf("whereabouts", ["parked", "out"]);
const registration = { plate: needed(plate), kind: needed(kind), depot: needed(depot), odometer };
const vehicle = [
  verb("list", "List vehicles", { kind, depot, status }, (wanted) => where("vehicles", wanted)),
  verb("info <id>", "Show one vehicle", {}, (_, { id }) => find("vehicles", id)),
  verb("register", "Add a vehicle to the pool", registration, (fields) =>
    insert("vehicles", { id: `V${db.next++}`, odometer: 0, ...fields, status: "parked" }),
  ),
  verb("edit <id>", "Change a vehicle", { plate, depot, odometer }, (fields, { id }) =>
    Object.assign(find("vehicles", id), fields),
  ),
  verb(
    "dispose <id>",
    "Delete a vehicle and its history",
    { force: flag("confirm") },
    ({ force }, { id }) => {
      const gone = find("vehicles", id);
      if (!force) fail(`refusing to dispose of ${id} without --force`);
      db.vehicles = db.vehicles.filter((row) => row !== gone);
      for (const table of ["trips", "services", "fills"])
        db[table] = db[table].filter((r) => r.vehicle !== id);
      return { disposed: id };
    },
  ),
];

const nextId = (table, prefix) => prefix + (Math.max(0, ...db[table].map((row) => row.id.slice(1))) + 1);
const driver = text("driver's handle");
const purpose = oneOf("what the trip is for", ["delivery", "site-visit", "personal"]);
const departure = { driver: needed(driver), purpose: needed(purpose) };
const trip = [
  verb("list", "List trips", { driver, purpose, open: flag("only trips under way") }, (wanted) =>
    where("trips", wanted),
  ),
  verb("begin <vehicle>", "Sign a vehicle out", departure, (fields, { vehicle }) => {
    if (find("vehicles", vehicle).status === "out") fail(`${vehicle} is already out`);
    find("vehicles", vehicle).status = "out";
    return insert("trips", { id: nextId("trips", "T"), vehicle, ...fields, open: true });
  }),
  verb(
    "finish <vehicle>",
    "Sign a vehicle back in",
    { odometer: needed(odometer) },
    (fields, { vehicle }) => {
      const used = find("vehicles", vehicle);
      const current = where("trips", { vehicle, open: true })[0] ?? fail(`${vehicle} is not out`);
      if (fields.odometer < used.odometer) fail(`the odometer already reads ${used.odometer} km`);
      Object.assign(current, { open: false, km: fields.odometer - used.odometer });
      Object.assign(used, fields, { status: "parked" });
      return current;
    },
  ),
];

const filling = { litres: needed(amount("volume in litres")), cost: needed(cost) };
const fuel = [
  verb("log <vehicle>", "Record a fill-up", filling, (fields, { vehicle }) =>
    insert("fills", { vehicle: find("vehicles", vehicle).id, ...fields }),
  ),
];

const work = oneOf("work to be done", ["oil", "tyres", "brakes", "inspection", "bodywork"]);
const on = matching("date as YYYY-MM-DD", /^\d{4}-\d\d-\d\d$/, String);
const appointment = { work: needed(work), on: needed(on), memo: text("a word for the workshop") };
const service = [
  verb(
    "list",
    "List services",
    { vehicle: text("vehicle id"), work, pending: flag("only unfinished") },
    (q) => where("services", q),
  ),
  verb("book <vehicle>", "Book a workshop visit", appointment, (fields, argv) => {
    const vehicle = find("vehicles", argv.vehicle).id;
    return insert("services", { id: nextId("services", "S"), vehicle, ...fields, pending: true });
  }),
  verb("signoff <id>", "Record a service as done", { cost: needed(cost) }, (fields, { id }) =>
    Object.assign(find("services", id), fields, { pending: false }),
  ),
];

const noun = (verbs) => (parser) => parser.command(verbs).demandCommand(1);
yargs(hideBin(process.argv))
  .scriptName("motorpool")
  .locale("en")
  .version("2.1.0")
  .option("json", flag("print JSON"))
  .command("vehicle", "Manage the vehicles", noun(vehicle))
  .command("trip", "Sign vehicles out and in", noun(trip))
  .command("fuel", "Track fuel", noun(fuel))
  .command("service", "Plan workshop visits", noun(service))
  .demandCommand(1)
  .strict()
  .showHelpOnFail(false, "Specify --help for available options")
  .parse();
