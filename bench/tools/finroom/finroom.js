#!/usr/bin/env node
import fs from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";

const TODAY = "2025-06-12";
const LIMITS = { ammonia: 0.25, nitrite: 0.25, nitrate: 40 };
const FOODS = ["flake", "pellet", "wafer", "bloodworm", "brine-shrimp", "mysis"];
const table = (keys, rows) => rows.map((r) => Object.fromEntries(keys.split(" ").map((k, i) => [k, r[i]])));
const seed = () => ({
  tanks: table("id litres water zone quarantineUntil", [
    ["F1", 200, "fresh", "floor", null],
    ["F2", 120, "fresh", "floor", null],
    ["F3", 300, "fresh", "window", null],
    ["F4", 60, "fresh", "backroom", null],
    ["M1", 450, "marine", "window", null],
    ["M2", 180, "marine", "floor", null],
    ["B1", 150, "brackish", "floor", null],
    ["Q1", 80, "fresh", "backroom", "2025-06-12"],
  ]),
  lots: table("id species tank qty price supplier", [
    ["L1", "Neon tetra", "F1", 80, 1.8, "Rio Imports"],
    ["L2", "Panda cory", "F1", 24, 4.5, "Rio Imports"],
    ["L3", "Guppy", "F2", 50, 2.5, "Hartley Farms"],
    ["L4", "Angelfish", "F3", 14, 9, "Hartley Farms"],
    ["L5", "Clownfish", "M1", 16, 22, "BlueReef"],
    ["L6", "Cleaner shrimp", "M2", 10, 18, "BlueReef"],
    ["L7", "Bumblebee goby", "B1", 18, 3.75, "Rio Imports"],
    ["L8", "Pearl gourami", "Q1", 12, 6.5, "Hartley Farms"],
  ]),
  tests: table("tank date ph ammonia nitrite nitrate", [
    ["F1", "2025-05-27", 6.9, 0, 0, 15],
    ["F1", "2025-06-03", 6.8, 0, 0, 20],
    ["F1", "2025-06-10", 6.8, 0, 0, 25],
    ["F2", "2025-06-02", 7.4, 0, 0, 20],
    ["F2", "2025-06-11", 7.3, 0.5, 0.1, 30],
    ["F3", "2025-06-04", 7, 0, 0, 50],
    ["M1", "2025-06-09", 8.2, 0, 0, 5],
    ["B1", "2025-05-30", 7.9, 0, 0, 10],
  ]),
  plans: table("tank food grams times", [
    ["F1", "flake", 3, ["09:00", "17:00"]],
    ["F2", "flake", 2, ["09:00"]],
    ["F3", "pellet", 4, ["10:00"]],
    ["M1", "mysis", 6, ["09:30", "16:30"]],
  ]),
  feeds: table("tank date food grams", [["F1", TODAY, "flake", 3]]),
  changes: table("tank date percent", [["F1", "2025-06-03", 25]]),
  sales: table("lot date qty total", [
    ["L1", "2025-06-02", 10, 18],
    ["L5", "2025-06-07", 2, 44],
  ]),
  losses: table("lot date qty cause", [["L3", "2025-06-11", 3, "water-quality"]]),
});

const program = new Command("finroom").description(`Aquarium shop records (today is ${TODAY})`);
const fail = (msg) => program.error(`error: ${msg}`);
let db;
const run =
  (fn) =>
  (...args) => {
    const file = process.env.STORE || fail("STORE is not set");
    db = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : seed();
    const result = fn(...args);
    fs.writeFileSync(file, JSON.stringify(db, null, 1));
    for (const row of [result].flat()) console.log(JSON.stringify(row));
    if (Array.isArray(result) && !result.length) console.log("(none)");
  };
const check =
  (ok, msg, convert = String) =>
  (v) => {
    if (!ok(v)) throw new InvalidArgumentError(msg);
    return convert(v);
  };
const int = check((v) => /^[1-9]\d*$/.test(v), "Expected a positive integer.", Number);
const num = check((v) => /^\d+(\.\d+)?$/.test(v), "Expected a non-negative number.", Number);
const date = check(
  (v) => /^\d{4}-\d\d-\d\d$/.test(v) && new Date(v).toJSON()?.startsWith(v),
  "Expected YYYY-MM-DD.",
);
const time = check((v) => /^([01]\d|2[0-3]):[0-5]\d$/.test(v), "Expected HH:MM.");
const choice = (flags, text, values) => new Option(flags, text).choices(values);
const water = () => choice("--water <type>", "water type", ["fresh", "marine", "brackish"]);
const zone = () => choice("--zone <zone>", "where in the shop", ["floor", "window", "backroom"]);
const tank = (id) => db.tanks.find((t) => t.id === id) ?? fail(`no tank '${id}'`);
const lot = (id) => db.lots.find((l) => l.id === id) ?? fail(`no lot '${id}'`);
const add = (list, row) => list[list.push(row) - 1];
const take = (l, n) => {
  if (n > l.qty) fail(`${l.id} has only ${l.qty}`);
  l.qty -= n;
};
const open = (id) => {
  if (tank(id).quarantineUntil) fail(`tank ${id} is under quarantine`);
};
const testsOf = (id) => db.tests.filter((t) => t.tank === id).sort((a, b) => a.date.localeCompare(b.date));
const onTank = (group, name, text) =>
  group.command(name).description(text).argument("<tank>", "tank id, e.g. F1");
const onLot = (name, text) => stock.command(name).description(text).argument("<lot>", "lot id, e.g. L1");

const tanks = program.command("tank").description("Tanks and quarantine");
tanks
  .command("list")
  .description("List tanks")
  .addOption(water())
  .addOption(zone())
  .action(
    run((o) => db.tanks.filter((t) => (!o.water || t.water === o.water) && (!o.zone || t.zone === o.zone))),
  );
onTank(tanks, "show", "Show a tank with its livestock, last test, water changes and feeding plan").action(
  run((id) => ({
    ...tank(id),
    lots: db.lots.filter((l) => l.tank === id && l.qty),
    lastTest: testsOf(id).at(-1),
    changes: db.changes.filter((c) => c.tank === id),
    plan: db.plans.find((p) => p.tank === id),
  })),
);
onTank(tanks, "add", "Set up a new tank")
  .requiredOption("--litres <int>", "volume (required)", int)
  .addOption(choice("--water <type>", "water type (required)", water().argChoices).makeOptionMandatory())
  .addOption(zone().default("floor"))
  .action(
    run((id, o) =>
      db.tanks.some((t) => t.id === id)
        ? fail(`tank ${id} exists`)
        : add(db.tanks, { id, ...o, quarantineUntil: null }),
    ),
  );
onTank(tanks, "quarantine", "Start or lift a quarantine, which blocks sales and moves out")
  .addOption(new Option("--until <date>", "planned last day, YYYY-MM-DD").argParser(date).conflicts("lift"))
  .option("--lift", "end the quarantine")
  .option("--reason <text>", "why")
  .action(
    run((id, o) =>
      o.until || o.lift
        ? Object.assign(tank(id), { quarantineUntil: o.until ?? null, reason: o.reason })
        : fail("give --until or --lift"),
    ),
  );

const stock = program.command("stock").description("Livestock lots");
stock
  .command("list")
  .description("List livestock in stock")
  .option("--tank <id>", "only this tank")
  .option("--species <text>", "species name contains")
  .option("--below <int>", "only lots with fewer animals", int)
  .action(
    run((o) => {
      if (o.tank) tank(o.tank);
      return db.lots.filter(
        (l) =>
          l.qty &&
          (!o.tank || l.tank === o.tank) &&
          l.species.toLowerCase().includes((o.species ?? "").toLowerCase()) &&
          l.qty < (o.below ?? Infinity),
      );
    }),
  );
stock
  .command("receive")
  .description("Book in a delivery as a new lot")
  .argument("<species>", "common name")
  .requiredOption("--tank <id>", "tank it goes in (required)")
  .requiredOption("--qty <int>", "number of animals (required)", int)
  .requiredOption("--price <number>", "selling price each (required)", num)
  .option("--supplier <name>", "who supplied it")
  .action(run((species, o) => tank(o.tank) && add(db.lots, { id: `L${db.lots.length + 1}`, species, ...o })));
onLot("sell", "Sell animals from a lot")
  .requiredOption("--qty <int>", "number sold (required)", int)
  .option("--discount <percent>", "percent off, 0-100", num, 0)
  .action(
    run((id, o) => {
      const l = lot(id);
      open(l.tank);
      if (o.discount > 100) fail("discount cannot exceed 100");
      take(l, o.qty);
      return add(db.sales, {
        lot: id,
        date: TODAY,
        qty: o.qty,
        total: Math.round(l.price * o.qty * (100 - o.discount)) / 100,
      });
    }),
  );
onLot("move", "Move a lot, or part of it, to another tank")
  .requiredOption("--to <tank>", "destination tank (required)")
  .option("--qty <int>", "split off this many (default: all)", int)
  .action(
    run((id, o) => {
      const l = lot(id);
      open(l.tank);
      if (tank(o.to).water !== tank(l.tank).water) fail("the tanks hold different water types");
      if (!o.qty || o.qty === l.qty) return Object.assign(l, { tank: o.to });
      take(l, o.qty);
      return add(db.lots, { ...l, id: `L${db.lots.length + 1}`, tank: o.to, qty: o.qty });
    }),
  );
onLot("loss", "Write off dead animals")
  .requiredOption("--qty <int>", "number lost (required)", int)
  .addOption(
    choice("--cause <cause>", "cause of death", [
      "disease",
      "aggression",
      "jumped",
      "water-quality",
      "unknown",
    ]).default("unknown"),
  )
  .action(
    run((id, o) => {
      take(lot(id), o.qty);
      return add(db.losses, { lot: id, date: TODAY, ...o });
    }),
  );
onLot("reprice", "Change the selling price of a lot")
  .argument("<price>", "new price each (number)", num)
  .action(run((id, price) => Object.assign(lot(id), { price })));

const waters = program.command("water").description("Water tests and changes");
onTank(waters, "test", "Record a water test")
  .option("--ph <number>", "pH", num)
  .option("--ammonia <ppm>", "ammonia", num)
  .option("--nitrite <ppm>", "nitrite", num)
  .option("--nitrate <ppm>", "nitrate", num)
  .option("--temp <celsius>", "temperature", num)
  .option("--sg <number>", "specific gravity", num)
  .option("--date <date>", "day tested", date, TODAY)
  .action(
    run((id, o) => {
      if (Object.keys(o).length < 2) fail("give at least one reading");
      if (o.ph > 14) fail("pH must be 0-14");
      return add(db.tests, { tank: tank(id).id, ...o });
    }),
  );
onTank(waters, "history", "List a tank's water tests")
  .option("--since <date>", "first day, YYYY-MM-DD", date)
  .option("--last <int>", "only the latest N", int)
  .action(
    run((id, o) =>
      testsOf(tank(id).id)
        .filter((t) => t.date >= (o.since ?? ""))
        .slice(-(o.last ?? Infinity)),
    ),
  );
onTank(waters, "change", "Record a partial water change")
  .requiredOption("--percent <int>", "share replaced, 1-100 (required)", int)
  .option("--date <date>", "day done", date, TODAY)
  .action(
    run((id, o) =>
      o.percent > 100 ? fail("percent must be 1-100") : add(db.changes, { tank: tank(id).id, ...o }),
    ),
  );
waters
  .command("alerts")
  .description("List latest readings that are over the safe limit")
  .addOption(choice("--param <name>", "only this reading", Object.keys(LIMITS)))
  .action(
    run((o) =>
      db.tanks.flatMap((t) =>
        (o.param ? [o.param] : Object.keys(LIMITS))
          .map((param) => ({
            tank: t.id,
            param,
            value: testsOf(t.id).findLast((x) => param in x)?.[param],
            limit: LIMITS[param],
          }))
          .filter((a) => a.value > a.limit),
      ),
    ),
  );

const feed = program.command("feed").description("Feeding");
const meal = (cmd) =>
  cmd
    .addOption(choice("--food <food>", "kind of food (required)", FOODS).makeOptionMandatory())
    .requiredOption("--grams <number>", "portion (required)", num);
meal(onTank(feed, "log", "Record a feeding"))
  .option("--date <date>", "day fed", date, TODAY)
  .action(run((id, o) => add(db.feeds, { tank: tank(id).id, ...o })));
meal(onTank(feed, "plan", "Set a tank's daily feeding plan"))
  .requiredOption("--at <HH:MM...>", "feeding times (required)", (v, all = []) => [...all, time(v)])
  .action(
    run((id, o) => {
      db.plans = db.plans.filter((p) => p.tank !== id);
      return add(db.plans, { tank: tank(id).id, food: o.food, grams: o.grams, times: o.at });
    }),
  );
feed
  .command("due")
  .description("List planned feedings still to do today")
  .addOption(zone())
  .action(
    run((o) =>
      db.plans
        .filter((p) => !o.zone || tank(p.tank).zone === o.zone)
        .map((p) => ({
          ...p,
          times: p.times.slice(db.feeds.filter((f) => f.tank === p.tank && f.date === TODAY).length),
        }))
        .filter((p) => p.times.length),
    ),
  );

program
  .command("report")
  .description("List sales, losses or feedings over a period")
  .addArgument(program.createArgument("<kind>", "what to report").choices(["sales", "losses", "feeds"]))
  .option("--from <date>", "first day, YYYY-MM-DD", date)
  .option("--to <date>", "last day", date, TODAY)
  .action(run((kind, o) => db[kind].filter((r) => r.date >= (o.from ?? "") && r.date <= o.to)));
program.parse();
