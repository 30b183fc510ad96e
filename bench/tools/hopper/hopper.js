#!/usr/bin/env node
// hopper: administer message queues, their messages and their dead letters.
import fs from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";

const queue = (extra) => ({
  kind: "standard",
  retention: "4d",
  maxSize: "256kb",
  maxAttempts: 5,
  paused: false,
  ...extra,
});
const message = (id, queue, body, failedOn = null) => ({
  id,
  queue,
  body,
  priority: "normal",
  delay: null,
  headers: {},
  failedOn,
});
const seed = () => ({
  next: 110,
  queues: {
    orders: queue({ kind: "fifo" }),
    emails: queue(),
    thumbnails: queue({ paused: true }),
    imports: queue({ retention: "1d" }),
  },
  messages: [
    message("m101", "orders", "order 5501"),
    message("m102", "orders", "order 5502"),
    message("m103", "emails", "welcome ana"),
    message("m104", "thumbnails", "resize cat.png"),
    message("m105", "imports", "load stock.csv"),
    message("m106", "orders", "order 5477", "2025-04-02"),
    message("m107", "orders", "order 5490", "2025-04-09"),
    message("m108", "emails", "receipt bo", "2025-03-20"),
    message("m109", "emails", "reset cy", "2025-04-11"),
  ],
  consumers: [
    { id: "billing-1", queue: "orders" },
    { id: "billing-2", queue: "orders" },
    { id: "mailer-1", queue: "emails" },
  ],
});

const program = new Command("hopper").description(
  "Administer message queues, their messages and their dead letters.",
);
const need = (condition, text) => condition || program.error(`error: ${text}`);
const matching = (pattern, hint) => (text) => {
  if (!pattern.test(text)) throw new InvalidArgumentError(`Expected ${hint}.`);
  return text;
};
const duration = matching(/^[1-9]\d*[smhd]$/, "a duration such as 30s, 10m, 12h or 7d");
const size = matching(/^[1-9]\d*(kb|mb)$/, "a size such as 64kb or 2mb");
const count = (text) => Number(matching(/^[1-9]\d*$/, "a positive integer")(text));
const header = (text, all = {}) => {
  const [key, ...value] = matching(/^[\w-]+=.+$/, "key=value")(text).split("=");
  return { ...all, [key]: value.join("=") };
};
const date = (text) => {
  if (new Date(text).toJSON()?.slice(0, 10) !== text) throw new InvalidArgumentError("Expected YYYY-MM-DD.");
  return text;
};

let db;
const getQueue = (name) => need(Object.hasOwn(db.queues, name), `no such queue: ${name}`) && db.queues[name];
const waiting = (name) => getQueue(name) && db.messages.filter((m) => m.queue === name && !m.failedOn);
const dead = (name) => getQueue(name) && db.messages.filter((m) => m.queue === name && m.failedOn);
const summary = (name) => ({
  name,
  ...getQueue(name),
  waiting: waiting(name).length,
  dead: dead(name).length,
});
const discard = (list) => {
  db.messages = db.messages.filter((m) => !list.includes(m));
};

function print(result, json) {
  if (json) return console.log(JSON.stringify(result, null, 2));
  if (typeof result === "string") return console.log(result);
  const rows = [result].flat();
  if (!rows.length) return console.log("(none)");
  const cell = (v) => (v && typeof v === "object" ? JSON.stringify(v) : (v ?? "-"));
  console.log(
    [Object.keys(rows[0]), ...rows.map(Object.values)].map((r) => r.map(cell).join("\t")).join("\n"),
  );
}

function command(usage, description, handler) {
  return program
    .command(usage)
    .description(description)
    .option("--json", "print JSON")
    .action((...args) => {
      const store = process.env.STORE;
      need(store, "STORE must name the data file");
      db = fs.existsSync(store) ? JSON.parse(fs.readFileSync(store, "utf8")) : seed();
      const result = handler(...args);
      fs.writeFileSync(store, JSON.stringify(db, null, 1));
      print(result, args.at(-2).json);
    });
}

const withLimits = (cmd) =>
  cmd
    .option("--retention <duration>", "how long messages are kept, such as 12h or 7d", duration)
    .option("--max-size <size>", "largest message accepted, such as 64kb or 2mb", size)
    .option("--max-attempts <n>", "deliveries before a message is dead-lettered", count);

command("queues", "list queues", (o) => {
  const rows = Object.keys(db.queues)
    .sort()
    .map(summary)
    .filter((q) => q.paused || !o.paused);
  return o.sort === "depth" ? rows.sort((a, b) => b.waiting - a.waiting) : rows;
})
  .option("--paused", "only paused queues")
  .addOption(new Option("--sort <key>", "sort order").choices(["name", "depth"]).default("name"));

command("inspect <queue>", "show a queue's settings, counts and consumers", (name) => ({
  ...summary(name),
  consumers: db.consumers.filter((c) => c.queue === name).map((c) => c.id),
}));

withLimits(
  command("declare <queue>", "create a queue", (name, { json, ...settings }) => {
    need(/^[a-z][a-z0-9-]*$/.test(name), "queue names use lower-case letters, digits and hyphens");
    need(!Object.hasOwn(db.queues, name), `queue ${name} already exists`);
    db.queues[name] = queue(settings);
    return summary(name);
  }),
).addOption(new Option("--kind <kind>", "delivery order").choices(["standard", "fifo"]).default("standard"));

withLimits(
  command("configure <queue>", "change a queue's limits", (name, { json, ...settings }) => {
    need(Object.keys(settings).length, "give at least one setting to change");
    Object.assign(getQueue(name), settings);
    return summary(name);
  }),
);

for (const [verb, paused, text] of [
  ["pause", true, "stop delivering to consumers"],
  ["resume", false, "start delivering again"],
]) {
  command(`${verb} <queue>`, text, (name) => {
    need(getQueue(name).paused !== paused, `${name} is ${paused ? "already" : "not"} paused`);
    getQueue(name).paused = paused;
    return `${name} ${verb}d`;
  });
}

command("publish <queue> <body>", "put a message on a queue", (name, body, o) => {
  const { maxSize } = getQueue(name);
  need(
    Buffer.byteLength(body) <= parseInt(maxSize, 10) * 1024 ** (maxSize.endsWith("mb") ? 2 : 1),
    `body exceeds ${maxSize}`,
  );
  const m = {
    ...message(`m${db.next++}`, name, body),
    priority: o.priority,
    delay: o.delay ?? null,
    headers: o.header ?? {},
  };
  db.messages.push(m);
  return m;
})
  .option("--delay <duration>", "hold back before delivery, such as 10m", duration)
  .option("-H, --header <key=value>", "attach a header (repeatable)", header)
  .addOption(
    new Option("--priority <level>", "delivery priority")
      .choices(["low", "normal", "high"])
      .default("normal"),
  );

command("peek <queue>", "show waiting messages without consuming them", (name, o) =>
  waiting(name).slice(0, o.count),
).option("-n, --count <n>", "how many to show", count, 10);

command("move <message-id>", "move a waiting message to another queue", (id, o) => {
  const m = db.messages.find((x) => x.id === id && !x.failedOn);
  need(m, `no waiting message ${id}`);
  need(getQueue(o.to) && m.queue !== o.to, `${id} is already on ${o.to}`);
  m.queue = o.to;
  return m;
}).requiredOption("--to <queue>", "destination queue");

command("dead-letters <queue>", "list messages that ran out of attempts", (name, o) =>
  dead(name).filter((m) => m.failedOn >= (o.since ?? "")),
).option("--since <date>", "failed on or after this day (YYYY-MM-DD)", date);

command("redrive <queue> [message-ids...]", "return dead letters to their queue", (name, ids, o) => {
  const letters = dead(name);
  need(Boolean(o.all) !== ids.length > 0, "give either message ids or --all");
  for (const id of ids)
    need(
      letters.some((m) => m.id === id),
      `no dead letter ${id} on ${name}`,
    );
  const chosen = letters.filter((m) => o.all || ids.includes(m.id));
  if (!o.dryRun) for (const m of chosen) m.failedOn = null;
  return `${o.dryRun ? "would redrive" : "redrove"} ${chosen.length} message(s)`;
})
  .option("--all", "every dead letter of the queue")
  .option("--dry-run", "report without changing anything");

command("consumers", "list connected consumers", (o) => {
  if (o.queue) getQueue(o.queue);
  return db.consumers.filter((c) => !o.queue || c.queue === o.queue);
}).option("-q, --queue <queue>", "only consumers of this queue");

command("purge <queue>", "discard waiting messages for good", (name, o) => {
  const list = o.dead ? dead(name) : waiting(name);
  need(o.yes, `this discards ${list.length} message(s); confirm with --yes`);
  discard(list);
  return `purged ${list.length} message(s)`;
})
  .option("--dead", "discard the dead letters instead")
  .option("-y, --yes", "confirm");

command("destroy <queue>", "delete a queue and all it holds", (name, o) => {
  const list = [...waiting(name), ...dead(name)];
  need(!db.consumers.some((c) => c.queue === name), `${name} still has consumers`);
  need(o.yes, `this deletes ${name} and ${list.length} message(s); confirm with --yes`);
  discard(list);
  delete db.queues[name];
  return `destroyed ${name}`;
}).option("-y, --yes", "confirm");

program.parse();
