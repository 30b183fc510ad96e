#!/usr/bin/env node
// watchpost: an MCP server for uptime monitors, incidents and maintenance windows.
import fs from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const monitor = (id, name, url, extra) => ({
  id,
  name,
  probe: { kind: "http", url },
  interval: "1m",
  regions: ["eu"],
  tags: [],
  enabled: true,
  alerts: [],
  ...extra,
});
const incident = (id, monitorId, title, severity, openedOn, status) => ({
  id,
  monitorId,
  title,
  severity,
  openedOn,
  status,
  notes: [],
});
const seed = () => ({
  next: { mon: 5, inc: 14, mw: 2 },
  monitors: [
    monitor("mon-1", "storefront", "https://shop.example", { tags: ["prod", "web"], regions: ["eu", "us"] }),
    monitor("mon-2", "checkout", "https://pay.shop.example/health", { tags: ["prod"], interval: "30s" }),
    monitor("mon-3", "blog", "https://blog.shop.example", { tags: ["web"], enabled: false }),
    monitor("mon-4", "old-wiki", "https://wiki.shop.example", { tags: ["internal"], interval: "10m" }),
  ],
  incidents: [
    incident("inc-11", "mon-1", "Home page errors", "major", "2025-05-02", "resolved"),
    incident("inc-12", "mon-2", "Payments timing out", "critical", "2025-05-09", "open"),
    incident("inc-13", "mon-1", "Slow images", "minor", "2025-05-10", "acknowledged"),
  ],
  windows: [
    {
      id: "mw-1",
      monitorIds: ["mon-2"],
      startsAt: "2025-06-01T02:00:00Z",
      duration: "2h",
      reason: "Database upgrade",
    },
  ],
  outages: [
    { monitorId: "mon-1", day: "2025-05-02", minutes: 42 },
    { monitorId: "mon-2", day: "2025-05-09", minutes: 95 },
  ],
});

const text = z.string().min(1);
const monitorId = text.describe("Monitor id, such as mon-1");
const incidentId = text.describe("Incident id, such as inc-11");
const duration = z
  .string()
  .regex(/^[1-9]\d*[smh]$/)
  .describe("A number and a unit, such as 30s, 5m or 2h");
const severity = z.enum(["minor", "major", "critical"]);
const regions = z
  .array(z.enum(["eu", "us", "apac"]))
  .min(1)
  .describe("Where probes run from");
const period = z.strictObject({ from: z.iso.date(), to: z.iso.date() }).describe("Inclusive range of days");
const probe = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("http"),
    url: z.url(),
    expectStatus: z.int().min(100).max(599).optional(),
  }),
  z.strictObject({ kind: z.literal("tcp"), host: text, port: z.int().min(1).max(65535) }),
]);

let db;
function need(condition, message) {
  if (!condition) throw new Error(message);
}
function find(collection, id) {
  const found = db[collection].find((x) => x.id === id);
  need(found, `No ${collection.slice(0, -1)} with id ${id}`);
  return found;
}
function insert(collection, prefix, fields) {
  db[collection].push({ id: `${prefix}-${db.next[prefix]++}`, ...fields });
  return db[collection].at(-1);
}

const server = new McpServer({ name: "watchpost", version: "1.0.0" });
function tool(name, description, shape, handler) {
  server.registerTool(name, { description, inputSchema: z.strictObject(shape) }, (input) => {
    const store = process.env.STORE;
    need(store, "STORE must name the data file");
    db = fs.existsSync(store) ? JSON.parse(fs.readFileSync(store, "utf8")) : seed();
    need(!input.period || input.period.from <= input.period.to, "period.from is after period.to");
    const result = handler(input);
    fs.writeFileSync(store, JSON.stringify(db, null, 1));
    return {
      content: [{ type: "text", text: typeof result === "string" ? result : JSON.stringify(result) }],
    };
  });
}

tool(
  "list_monitors",
  "List monitors, optionally filtered.",
  { tag: text.optional(), enabled: z.boolean().optional() },
  (a) =>
    db.monitors
      .filter((m) => (!a.tag || m.tags.includes(a.tag)) && (a.enabled ?? m.enabled) === m.enabled)
      .map(({ id, name, tags, enabled }) => ({ id, name, tags, enabled })),
);

tool("get_monitor", "Show a monitor's settings and maintenance windows.", { monitorId }, (a) => ({
  ...find("monitors", a.monitorId),
  maintenance: db.windows.filter((w) => w.monitorIds.includes(a.monitorId)),
}));

tool(
  "create_monitor",
  "Start monitoring a URL or a TCP port.",
  {
    name: text,
    probe,
    interval: duration.default("1m"),
    regions: regions.default(["eu"]),
    tags: z.array(text).default([]),
  },
  (a) => {
    need(!db.monitors.some((m) => m.name === a.name), `A monitor named ${a.name} already exists`);
    return insert("monitors", "mon", { ...a, enabled: true, alerts: [] });
  },
);

tool(
  "update_monitor",
  "Change a monitor's settings, or switch it on or off. Lists are replaced whole.",
  {
    monitorId,
    changes: z
      .strictObject({ probe, interval: duration, regions, tags: z.array(text), enabled: z.boolean() })
      .partial(),
  },
  (a) => {
    need(Object.keys(a.changes).length, "changes is empty");
    return Object.assign(find("monitors", a.monitorId), a.changes);
  },
);

tool(
  "delete_monitor",
  "Delete a monitor and its history for good.",
  {
    monitorId,
    confirm: z.literal(true).describe("Must be true"),
  },
  ({ monitorId: id }) => {
    find("monitors", id);
    need(
      !db.incidents.some((i) => i.monitorId === id && i.status !== "resolved"),
      `${id} has unresolved incidents`,
    );
    db.monitors = db.monitors.filter((m) => m.id !== id);
    for (const key of ["incidents", "outages"]) db[key] = db[key].filter((x) => x.monitorId !== id);
    for (const w of db.windows) w.monitorIds = w.monitorIds.filter((x) => x !== id);
    db.windows = db.windows.filter((w) => w.monitorIds.length);
    return `Deleted ${id}`;
  },
);

tool(
  "set_alert_policy",
  "Replace who is told when a monitor fails.",
  {
    monitorId,
    steps: z.array(
      z.strictObject({
        channel: z.enum(["email", "sms", "slack"]),
        recipient: text,
        after: duration.optional().describe("Wait this long first, such as 10m; omit to alert at once"),
      }),
    ),
  },
  (a) => Object.assign(find("monitors", a.monitorId), { alerts: a.steps }),
);

tool(
  "list_incidents",
  "List incidents, optionally filtered.",
  {
    status: z.enum(["open", "acknowledged", "resolved"]).optional(),
    severity: severity.optional(),
    period: period.optional(),
  },
  ({ period: p, ...filters }) =>
    db.incidents.filter(
      (i) =>
        Object.entries(filters).every(([k, v]) => i[k] === v) &&
        (!p || (p.from <= i.openedOn && i.openedOn <= p.to)),
    ),
);

tool(
  "declare_incident",
  "Open an incident by hand.",
  { monitorId, title: text, severity, openedOn: z.iso.date() },
  (a) => {
    find("monitors", a.monitorId);
    return insert("incidents", "inc", { ...a, status: "open", notes: [] });
  },
);

tool(
  "acknowledge_incident",
  "Record who is handling an open incident.",
  { incidentId, responder: text },
  (a) => {
    const i = find("incidents", a.incidentId);
    need(i.status === "open", `${i.id} is already ${i.status}`);
    return Object.assign(i, { status: "acknowledged", responder: a.responder });
  },
);

tool(
  "post_incident_update",
  "Add a note to an incident's timeline.",
  {
    incidentId,
    body: text,
    visibility: z.enum(["internal", "public"]).default("internal"),
  },
  ({ incidentId: id, ...note }) => {
    find("incidents", id).notes.push(note);
    return find("incidents", id);
  },
);

tool("resolve_incident", "Close an incident.", { incidentId, rootCause: text.optional() }, (a) => {
  const i = find("incidents", a.incidentId);
  need(i.status !== "resolved", `${i.id} is already resolved`);
  return Object.assign(i, { status: "resolved", rootCause: a.rootCause });
});

tool(
  "schedule_maintenance",
  "Hold back alerts during planned work.",
  {
    monitorIds: z.array(monitorId).min(1),
    startsAt: z.iso.datetime().describe("UTC time, such as 2025-06-01T02:00:00Z"),
    duration,
    reason: text.optional(),
  },
  (a) => {
    for (const id of a.monitorIds) find("monitors", id);
    return insert("windows", "mw", a);
  },
);

tool(
  "cancel_maintenance",
  "Remove a maintenance window.",
  { windowId: text.describe("Window id, such as mw-1") },
  (a) => {
    db.windows.splice(db.windows.indexOf(find("windows", a.windowId)), 1);
    return `Cancelled ${a.windowId}`;
  },
);

tool(
  "uptime_report",
  "Report availability over a range of days.",
  {
    period,
    monitorIds: z.array(monitorId).min(1).optional().describe("Default: all"),
    format: z.enum(["json", "csv"]).default("json"),
  },
  ({ period: { from, to }, monitorIds, format }) => {
    const total = (Date.parse(to) - Date.parse(from)) / 60000 + 1440;
    const rows = (monitorIds?.map((id) => find("monitors", id)) ?? db.monitors).map(({ id, name }) => {
      const down = db.outages
        .filter((o) => o.monitorId === id && from <= o.day && o.day <= to)
        .reduce((n, o) => n + o.minutes, 0);
      return { id, name, downMinutes: down, uptimePercent: Number((100 - (100 * down) / total).toFixed(3)) };
    });
    return format === "json"
      ? rows
      : ["id,name,downMinutes,uptimePercent", ...rows.map((r) => Object.values(r).join(","))].join("\n");
  },
);

await server.connect(new StdioServerTransport());
