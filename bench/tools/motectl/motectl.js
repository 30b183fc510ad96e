#!/usr/bin/env node
import fs from "node:fs";
import yargs from "yargs";
import { hideBin } from "yargs/helpers";

const TODAY = "2025-04-22";
const METRICS = { sm200: ["moisture", "temp"], wx10: ["temp", "rain"], lv3: ["level"] };
const DEFAULTS = { interval: 900, txPower: 14, mode: "normal", gps: false };
const table = (keys, rows) => rows.map((r) => Object.fromEntries(keys.split(" ").map((k, i) => [k, r[i]])));
const fresh = (n) => ({ ...n, previous: null, reboots: 0, config: { ...DEFAULTS }, offsets: {} });
const seed = () => {
  const nodes = table("id model site fw battery state", [
    ["n01", "sm200", "orchard", "1.4.0", 82, "online"],
    ["n02", "sm200", "orchard", "1.4.0", 18, "online"],
    ["n03", "sm200", "vineyard", "1.5.0", 67, "online"],
    ["n04", "wx10", "ridge", "2.0.1", 91, "online"],
    ["n05", "wx10", "vineyard", "2.0.1", 55, "online"],
    ["n06", "lv3", "creek", "0.9.2", 74, "online"],
    ["n07", "lv3", "creek", "0.9.2", 4, "offline"],
    ["n08", "sm200", "ridge", "1.4.0", 0, "offline"],
  ]).map(fresh);
  nodes[2].previous = "1.4.0";
  const base = { moisture: 28, temp: 11, rain: 0, level: 120 };
  return {
    nodes,
    images: table("model version channel", [
      ["sm200", "1.4.0", "stable"],
      ["sm200", "1.5.0", "stable"],
      ["wx10", "2.0.1", "stable"],
      ["wx10", "2.1.0", "stable"],
      ["wx10", "2.2.0", "beta"],
      ["lv3", "0.9.2", "stable"],
      ["lv3", "1.0.0", "stable"],
    ]),
    readings: nodes.flatMap((n, i) =>
      METRICS[n.model].flatMap((metric) =>
        Array.from({ length: n.state === "online" ? 8 : 3 }, (_, d) => ({
          node: n.id,
          date: `2025-04-${15 + d}`,
          metric,
          value: base[metric] + ((i * 3 + d * 5) % 9),
        })),
      ),
    ),
    alarms: table("id node text acked", [
      ["a1", "n02", "battery low", false],
      ["a2", "n07", "no contact", false],
      ["a3", "n06", "level high", false],
      ["a4", "n08", "no contact", true],
    ]),
    rules: [],
  };
};

let db;
const fail = (msg) => {
  console.error(`motectl: ${msg}`);
  process.exit(1);
};
const node = (id) => db.nodes.find((n) => n.id === id) ?? fail(`no such node: ${id}`);
const online = (id) => (node(id).state === "online" ? node(id) : fail(`${id} is ${node(id).state}`));
const measuring = (id, m) =>
  METRICS[node(id).model].includes(m) ? node(id) : fail(`${id} does not measure ${m}`);
const add = (list, row) => list[list.push(row) - 1];
const given = (a, keys) => Object.fromEntries(keys.filter((k) => a[k] !== undefined).map((k) => [k, a[k]]));
const where = (rows, a, keys) =>
  rows.filter((r) => Object.entries(given(a, keys)).every(([k, v]) => r[k] === v));
const brief = (n) => given(n, ["id", "model", "site", "fw", "battery", "state"]);
const series = (a) =>
  where(db.readings, a, ["node", "metric"]).filter(
    (r) => r.date >= (a.since ?? "") && r.date <= (a.until ?? TODAY),
  );
const install = (n, fw, dryRun) => {
  if (!db.images.some((i) => i.model === n.model && i.version === fw)) fail(`no image ${fw} for ${n.model}`);
  const result = { node: n.id, from: n.fw, to: fw, dryRun };
  if (!dryRun && n.fw !== fw) Object.assign(n, { previous: n.fw, fw });
  return result;
};

const valid = (ok, want) => (v) => {
  if (!ok(v)) throw new Error(`Invalid value ${v}: expected ${want}`);
  return v;
};
const str = (describe) => ({ type: "string", describe, requiresArg: true });
const num = (describe) => ({
  type: "number",
  describe,
  requiresArg: true,
  coerce: valid(Number.isFinite, "a number"),
});
const int = (describe, lo, hi) => ({
  ...num(`${describe} (${lo}-${hi})`),
  coerce: valid((v) => Number.isInteger(v) && v >= lo && v <= hi, `an integer ${lo}-${hi}`),
});
const day = (describe) => ({
  ...str(`${describe}, YYYY-MM-DD`),
  coerce: valid((v) => /^\d{4}-\d\d-\d\d$/.test(v) && new Date(v).toJSON()?.startsWith(v), "YYYY-MM-DD"),
});
const pick = (describe, choices) => ({ ...str(describe), choices });
const flag = (describe) => ({ type: "boolean", describe });
const req = (o) => ({ ...o, demandOption: true });
const model = pick("Hardware model", Object.keys(METRICS)),
  site = str("Site name"),
  channel = pick("Release channel", ["stable", "beta"]);
const metric = pick("Measured quantity", ["moisture", "temp", "rain", "level"]),
  period = { since: day("First day"), until: day("Last day") };
const fw = { ...str("Firmware version"), coerce: valid((v) => /^\d+\.\d+\.\d+$/.test(v), "X.Y.Z") };
const POSITIONALS = { node: "Node id, e.g. n01", alarm: "Alarm id, e.g. a1" };

const cli = yargs(hideBin(process.argv))
  .scriptName("motectl")
  .usage(`$0 <command>\n\nManage a fleet of field sensors (today is ${TODAY})`);
const cmd = (spec, describe, options, fn) =>
  cli.command(
    spec,
    describe,
    (y) => {
      for (const [, p] of spec.matchAll(/<(\w+)>/g))
        y.positional(p, { type: "string", describe: POSITIONALS[p] });
      return y.options(options);
    },
    (a) => {
      const file = process.env.STORE || fail("STORE is not set");
      db = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : seed();
      const out = fn(a);
      fs.writeFileSync(file, JSON.stringify(db, null, 1));
      console.log(
        typeof out === "string"
          ? out
          : [out]
              .flat()
              .map((r) => JSON.stringify(r))
              .join("\n") || "(none)",
      );
    },
  );

cmd(
  "ls",
  "List nodes",
  {
    site,
    model,
    fw,
    state: pick("Node state", ["online", "offline", "retired"]),
    "batt-below": int("Battery under this percent", 1, 100),
  },
  (a) =>
    where(db.nodes, a, ["site", "model", "fw", "state"])
      .filter((n) => n.battery < (a.battBelow ?? 101))
      .map(brief),
);
cmd("info <node>", "Show a node's status, firmware, configuration and alarm rules", {}, (a) => ({
  ...node(a.node),
  rules: where(db.rules, a, ["node"]),
}));
cmd("enroll <node>", "Add a node to the fleet", { model: req(model), site: req(site) }, (a) =>
  db.nodes.some((n) => n.id === a.node)
    ? fail(`${a.node} already exists`)
    : add(
        db.nodes,
        fresh({
          id: a.node,
          model: a.model,
          site: a.site,
          fw: db.images.findLast((i) => i.model === a.model && i.channel === "stable").version,
          battery: 100,
          state: "online",
        }),
      ),
);
cmd("relocate <node>", "Assign a node to another site", { site: req(site) }, (a) =>
  brief(Object.assign(node(a.node), { site: a.site })),
);
cmd(
  "retire <node>",
  "Take a node out of service",
  { reason: req(pick("Why", ["damaged", "lost", "obsolete"])) },
  (a) => brief(Object.assign(node(a.node), { state: "retired", reason: a.reason })),
);
cmd("reboot <node>", "Restart a node", { hard: flag("Power-cycle it") }, (a) => {
  online(a.node).reboots++;
  return `${a.node} ${a.hard ? "power-cycled" : "rebooted"}`;
});
cmd("images", "List firmware images", { model, channel }, (a) => where(db.images, a, ["model", "channel"]));
cmd(
  "publish",
  "Register a firmware image",
  { model: req(model), fw: req(fw), channel: { ...channel, default: "beta" }, notes: str("Release notes") },
  (a) =>
    db.images.some((i) => i.model === a.model && i.version === a.fw)
      ? fail("image already exists")
      : add(db.images, { model: a.model, version: a.fw, channel: a.channel, notes: a.notes }),
);
cmd(
  "flash <node>",
  "Install firmware on one node",
  { fw: req(fw), force: flag("Go ahead with battery under 20%") },
  (a) =>
    online(a.node).battery < 20 && !a.force
      ? fail("battery under 20%; use --force")
      : install(node(a.node), a.fw),
);
cmd(
  "rollout",
  "Install firmware on all online nodes of a model with battery of 20% or more",
  { model: req(model), fw: req(fw), site, "dry-run": flag("Only show what would change") },
  (a) =>
    where(db.nodes, a, ["model", "site"])
      .filter((n) => n.state === "online" && n.battery >= 20 && n.fw !== a.fw)
      .map((n) => install(n, a.fw, a.dryRun)),
);
cmd("rollback <node>", "Return a node to its previous firmware", {}, (a) =>
  install(online(a.node), node(a.node).previous ?? fail("no previous firmware")),
);
cmd(
  "configure <node>",
  "Change a node's settings",
  {
    interval: int("Seconds between reports", 10, 86400),
    "tx-power": int("Radio power in dBm", 2, 20),
    mode: pick("Power mode", ["normal", "eco", "burst"]),
    gps: flag("GPS on (--no-gps for off)"),
    reset: flag("Start from the factory settings"),
  },
  (a) => {
    const changes = { ...(a.reset && DEFAULTS), ...given(a, Object.keys(DEFAULTS)) };
    return Object.keys(changes).length
      ? Object.assign(online(a.node).config, changes)
      : fail("nothing to change");
  },
);
cmd(
  "calibrate <node>",
  "Set the offset added to future readings",
  { metric: req(metric), offset: req(num("Signed correction")) },
  (a) => Object.assign(measuring(a.node, a.metric).offsets, { [a.metric]: a.offset }),
);
cmd(
  "readings <node>",
  "Print a node's telemetry",
  {
    metric,
    ...period,
    last: int("Only the latest N rows", 1, 1000),
    format: { ...pick("Output format", ["json", "csv"]), default: "json" },
  },
  (a) => {
    a.metric ? measuring(a.node, a.metric) : node(a.node);
    const rows = series(a)
      .sort((x, y) => x.date.localeCompare(y.date))
      .slice(-(a.last ?? Infinity));
    return a.format === "csv"
      ? ["node,date,metric,value", ...rows.map((r) => Object.values(r).join())].join("\n")
      : rows;
  },
);
cmd(
  "stats",
  "Give min, max, mean and sum of a metric",
  { metric: req(metric), site, node: str("Only this node"), ...period },
  (a) => {
    if (a.node) measuring(a.node, a.metric);
    const v = series(a)
        .filter((r) => !a.site || node(r.node).site === a.site)
        .map((r) => r.value),
      sum = v.reduce((x, y) => x + y, 0);
    return v.length
      ? { count: v.length, min: Math.min(...v), max: Math.max(...v), mean: +(sum / v.length).toFixed(2), sum }
      : [];
  },
);
cmd(
  "threshold <node>",
  "Set the limits at which a metric raises an alarm",
  { metric: req(metric), above: num("Upper limit"), below: num("Lower limit") },
  (a) => {
    measuring(a.node, a.metric);
    if (a.above === undefined && a.below === undefined) fail("give --above or --below");
    return Object.assign(
      where(db.rules, a, ["node", "metric"])[0] ?? add(db.rules, {}),
      given(a, ["node", "metric", "above", "below"]),
    );
  },
);
cmd("alarms", "List open alarms", { site, all: flag("Include acknowledged alarms") }, (a) =>
  db.alarms.filter((x) => (a.all || !x.acked) && (!a.site || node(x.node).site === a.site)),
);
cmd("ack <alarm>", "Acknowledge an alarm", { note: str("Comment") }, (a) =>
  Object.assign(db.alarms.find((x) => x.id === a.alarm) ?? fail(`no such alarm: ${a.alarm}`), {
    acked: true,
    note: a.note,
  }),
);
cli.strict().demandCommand(1).version(false).help().parse();
