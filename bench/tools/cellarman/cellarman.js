#!/usr/bin/env node
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";

const STORE = process.env.STORE ?? "cellarman.json";
const STYLES = ["ipa", "pale", "lager", "stout", "wheat", "sour"];
const STAGES = ["primary", "conditioning", "bright", "packaged"];
const SEED = [
  ["B101", "Harbour Light", "lager", "packaged", null, 950, 1.008],
  ["B102", "Night Shift", "stout", "bright", "BT1", 900, 1.016],
  ["B103", "Green Flag", "ipa", "conditioning", "FV1", 1800, 1.012],
  ["B104", "Hay Bale", "wheat", "primary", "FV2", 1000, 1.031],
  ["B105", "Pucker Up", "sour", "primary", "FV3", 450, 1.024],
  ["B106", "Towpath", "pale", "conditioning", "FV4", 950, 1.011],
];
const TANKS = { FV1: 2000, FV2: 1000, FV3: 500, FV4: 1000, FV5: 2000, FV6: 1000, BT1: 1000, BT2: 2000 };

function seed() {
  return {
    next: 107,
    tanks: Object.entries(TANKS).map(([id, capacity]) => ({ id, capacity, celsius: 18, cleaned: null })),
    batches: SEED.map(([id, beer, style, stage, tank, litres, sg]) => {
      return { id, beer, style, stage, tank, litres, readings: [{ sg: 1.05 }, { sg }], additions: [] };
    }),
  };
}

const db = existsSync(STORE) ? JSON.parse(readFileSync(STORE, "utf8")) : seed();
const program = new Command("cellarman").description("Fermentation cellar records for a small brewery");
program.hook("postAction", () => writeFileSync(STORE, JSON.stringify(db, null, 2)));

const fail = (message) => program.error(`error: ${message}`);
const print = (value) => console.log(JSON.stringify(value));
const update = (record, changes) => print(Object.assign(record, changes));
const getBatch = (id) => db.batches.find((b) => b.id === id) ?? fail(`no batch with id '${id}'`);
const getTank = (id) => db.tanks.find((t) => t.id === id) ?? fail(`no tank with id '${id}'`);
const occupant = (id) => db.batches.find((b) => b.tank === id)?.id ?? null;
const oneOf = (flags, help, values) => new Option(flags, help).choices(values);
const between = (min, max) => (text) => {
  if (/^-?\d+(\.\d+)?$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
};

function vacant(id, litres = 0) {
  const vessel = getTank(id);
  if (occupant(id)) fail(`${id} is holding ${occupant(id)}`);
  if (litres > vessel.capacity) fail(`${id} takes only ${vessel.capacity} litres`);
  return vessel;
}

const batch = program.command("batch").description("beer in the cellar");
batch
  .command("list")
  .description("list batches")
  .addOption(oneOf("--stage <stage>", "only this stage", STAGES))
  .addOption(oneOf("--style <style>", "only this style", STYLES))
  .action(({ stage, style }) => {
    const found = db.batches.filter((b) => (!stage || b.stage === stage) && (!style || b.style === style));
    print(found.map(({ readings, additions, ...summary }) => summary));
  });
batch
  .command("show <batch-id>")
  .description("show a batch with its readings and additions")
  .action((id) => print(getBatch(id)));
batch
  .command("start <beer>")
  .description("start a batch in an empty tank")
  .addOption(oneOf("--style <style>", "beer style", STYLES).makeOptionMandatory())
  .requiredOption("--tank <tank-id>", "tank to fill")
  .requiredOption("--litres <n>", "volume of wort", between(1, 5000))
  .action((beer, { style, tank, litres }) => {
    vacant(tank, litres);
    const id = `B${db.next++}`;
    db.batches.push({ id, beer, style, stage: "primary", tank, litres, readings: [], additions: [] });
    print(getBatch(id));
  });
batch
  .command("transfer <batch-id>")
  .description("transfer a batch to an empty tank")
  .requiredOption("--into <tank-id>", "receiving tank")
  .action((id, { into }) => update(getBatch(id), { tank: vacant(into, getBatch(id).litres).id }));
batch
  .command("mark <batch-id>")
  .description("set the stage of a batch; packaging frees its tank")
  .addOption(oneOf("--stage <stage>", "new stage", STAGES).makeOptionMandatory())
  .action((id, { stage }) => update(getBatch(id), stage === "packaged" ? { stage, tank: null } : { stage }));
batch
  .command("dose <batch-id>")
  .description("record an addition")
  .requiredOption("--ingredient <name>", "what went in")
  .requiredOption("--grams <n>", "weight added", between(1, 500000))
  .action((id, addition) => update(getBatch(id), { additions: [...getBatch(id).additions, addition] }));
batch
  .command("dump <batch-id>")
  .description("write off a batch and erase its records for good")
  .addOption(oneOf("--cause <cause>", "why", ["infection", "off-flavour", "stalled"]).makeOptionMandatory())
  .action((id, { cause }) => {
    db.batches.splice(db.batches.indexOf(getBatch(id)), 1);
    print({ dumped: id, cause });
  });

const reading = program.command("reading").description("sample measurements");
reading
  .command("log <batch-id>")
  .description("log a sample")
  .requiredOption("--sg <n>", "specific gravity, such as 1.012", between(0.98, 1.2))
  .option("--ph <n>", "acidity", between(2, 7))
  .action((id, sample) => update(getBatch(id), { readings: [...getBatch(id).readings, sample] }));

const tank = program.command("tank").description("fermenters and bright tanks");
tank
  .command("list")
  .description("list tanks")
  .option("--vacant", "only tanks with no beer in them")
  .action((options) => {
    print(db.tanks.map((t) => ({ ...t, batch: occupant(t.id) })).filter((t) => !options.vacant || !t.batch));
  });
tank
  .command("setpoint <tank-id>")
  .description("set the jacket temperature")
  .requiredOption("--celsius <degrees>", "target temperature", between(-2, 35))
  .action((id, { celsius }) => update(getTank(id), { celsius }));
tank
  .command("clean <tank-id>")
  .description("record the cleaning of an empty tank")
  .addOption(oneOf("--cycle <cycle>", "cycle run", ["rinse", "caustic", "acid"]).makeOptionMandatory())
  .action((id, { cycle }) => update(vacant(id), { cleaned: cycle }));

program.parse();
