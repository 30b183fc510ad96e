#!/usr/bin/env node
import fs from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const TODAY = "2025-05-12";
const rows = (keys, list) =>
  list.map((r) => Object.fromEntries(keys.split(" ").map((k, i) => [k, r[i] ?? null])));
const seed = () => ({
  buildings: rows("id name address unitCount superintendent", [
    ["B-1", "Maple Court", { street: "12 Maple St", city: "Dayton", zip: "45402" }, 24, "Luis Vega"],
    ["B-2", "Riverside Lofts", { street: "300 River Rd", city: "Dayton", zip: "45405" }, 40, "Dana Frost"],
    ["B-3", "Elm Terrace", { street: "8 Elm Ave", city: "Kettering", zip: "45429" }, 12, "Luis Vega"],
  ]),
  contractors: rows("id company trades phone hourlyRate insuredThrough active", [
    ["C-1", "Swift Plumbing", ["plumbing"], "555-0101", 95, "2026-01-31", true],
    ["C-2", "Bright Electric", ["electrical"], "555-0102", 110, "2025-11-30", true],
    ["C-3", "AirRight", ["hvac"], "555-0103", 120, "2025-12-31", true],
    ["C-4", "Handy Hal", ["general", "painting"], "555-0104", 60, "2025-10-15", true],
    ["C-5", "TopCap Roofing", ["roofing"], "555-0105", 105, "2025-04-30", true],
    ["C-6", "Budget Drains", ["plumbing"], "555-0106", 70, "2025-08-01", true],
  ]),
  orders: rows("id buildingId unit summary trade priority status contractorId openedOn notes invoice", [
    ["WO-1", "B-1", "2A", "Kitchen tap leaking", "plumbing", "normal", "open", null, "2025-05-06", []],
    ["WO-2", "B-2", "305", "Air conditioning dead", "hvac", "high", "assigned", "C-3", "2025-05-08", []],
    ["WO-3", "B-3", null, "Roof leak over stairs", "roofing", "high", "open", null, "2025-05-09", []],
    ["WO-4", "B-1", null, "Hall lights flicker", "electrical", "normal", "assigned", "C-2", "2025-05-02", []],
    ["WO-5", "B-2", "110", "Repaint bedroom", "painting", "low", "open", null, "2025-04-28", []],
    [
      "WO-6",
      "B-2",
      "204",
      "Blocked toilet",
      "plumbing",
      "emergency",
      "completed",
      "C-1",
      "2025-04-14",
      [],
      { number: "SP-771", amount: 240, date: "2025-04-16" },
    ],
    ["WO-7", "B-3", "4", "Sticking front door", "general", "low", "completed", "C-4", "2025-04-22", []],
    ["WO-8", "B-1", "3C", "Torn window screen", "general", "low", "open", null, "2025-05-10", []],
  ]),
});
if (process.argv.length > 2) {
  const help = process.argv[2] === "--help";
  console[help ? "log" : "error"](
    "Usage: upkeep\nMCP server (stdio) for buildings, work orders and contractors. Data is kept in $STORE.",
  );
  process.exit(help ? 0 : 2);
}
const server = new McpServer({ name: "upkeep", version: "1.0.0" });
let db;
const fail = (msg) => {
  throw new Error(msg);
};
const obj = (shape) => z.object(shape).strict();
const tool = (name, description, shape, fn) =>
  server.registerTool(name, { description, inputSchema: obj(shape) }, async (args) => {
    const file = process.env.STORE || fail("STORE is not set");
    db = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : seed();
    const text = JSON.stringify(fn(args));
    fs.writeFileSync(file, JSON.stringify(db, null, 1));
    return { content: [{ type: "text", text }] };
  });
const get = (kind, id) => db[kind].find((r) => r.id === id) || fail(`No ${id} among ${kind}`);
const add = (kind, prefix, r) => {
  r = { id: `${prefix}-${db[kind].length + 1}`, ...r };
  db[kind].push(r);
  return r;
};
const live = (id) => {
  const o = get("orders", id);
  return ["open", "assigned"].includes(o.status) ? o : fail(`${id} is ${o.status}`);
};
const str = (text) => z.string().min(1).describe(text);
const day = (text) => z.string().date().describe(`${text}, YYYY-MM-DD`);
const buildingId = str("Building id, e.g. B-1"),
  contractorId = str("Contractor id, e.g. C-1"),
  workOrderId = str("Work order id, e.g. WO-1");
const trade = z
  .enum(["plumbing", "electrical", "hvac", "roofing", "painting", "general"])
  .describe("Kind of work");
const priority = z.enum(["low", "normal", "high", "emergency"]).describe("Urgency");
const unitCount = z.number().int().positive().describe("Number of units"),
  superintendent = str("On-site superintendent").optional();
const hourlyRate = z.number().positive().describe("Dollars per hour"),
  trades = z.array(trade).min(1).describe("Trades offered");

tool("listBuildings", "List managed buildings", { city: str("Only this city").optional() }, (a) =>
  db.buildings.filter((b) => !a.city || b.address.city.toLowerCase() === a.city.toLowerCase()),
);
tool(
  "addBuilding",
  "Add a building to the portfolio",
  {
    name: str("Building name"),
    address: obj({ street: str("Street and number"), city: str("City"), zip: str("ZIP code") }).describe(
      "Postal address",
    ),
    unitCount,
    superintendent,
  },
  (a) => add("buildings", "B", a),
);
tool(
  "updateBuilding",
  "Change a building's details",
  { buildingId, name: str("Building name").optional(), unitCount: unitCount.optional(), superintendent },
  ({ buildingId, ...rest }) => Object.assign(get("buildings", buildingId), rest),
);
tool(
  "searchWorkOrders",
  "Find work orders matching all given filters",
  {
    buildingId: buildingId.optional(),
    contractorId: contractorId.optional(),
    trade: trade.optional(),
    priority: priority.optional(),
    status: z.enum(["open", "assigned", "completed", "cancelled"]).describe("Current state").optional(),
    text: str("Words in the summary").optional(),
  },
  ({ text = "", ...f }) =>
    db.orders.filter(
      (o) =>
        Object.entries(f).every(([k, v]) => o[k] === v) &&
        o.summary.toLowerCase().includes(text.toLowerCase()),
    ),
);
tool("getWorkOrder", "Get one work order with its notes and invoice", { workOrderId }, (a) =>
  get("orders", a.workOrderId),
);
tool(
  "openWorkOrder",
  "Open a work order for a repair",
  {
    buildingId,
    unit: str("Unit; omit for common areas").optional(),
    summary: str("What is wrong"),
    trade,
    priority: priority.default("normal"),
    reportedBy: obj({ name: str("Name"), phone: str("Phone").optional() })
      .describe("Who reported it")
      .optional(),
  },
  (a) => {
    get("buildings", a.buildingId);
    return add("orders", "WO", {
      ...a,
      status: "open",
      contractorId: null,
      openedOn: TODAY,
      notes: [],
      invoice: null,
    });
  },
);
tool("setWorkOrderPriority", "Change how urgent a work order is", { workOrderId, priority }, (a) =>
  Object.assign(live(a.workOrderId), { priority: a.priority }),
);
tool(
  "dispatchContractor",
  "Assign or reassign a work order to an active, insured contractor",
  {
    workOrderId,
    contractorId,
    notToExceed: z.number().positive().describe("Spending cap in dollars").optional(),
  },
  ({ workOrderId, ...a }) => {
    const o = live(workOrderId),
      c = get("contractors", a.contractorId);
    if (!c.active) fail(`${c.id} is inactive`);
    if (c.insuredThrough < TODAY) fail(`${c.id}'s insurance ended on ${c.insuredThrough}`);
    if (!c.trades.includes(o.trade)) fail(`${c.id} does not do ${o.trade}`);
    return Object.assign(o, a, { status: "assigned" });
  },
);
tool(
  "scheduleVisit",
  "Set or move the contractor's visit for an assigned work order",
  {
    workOrderId,
    date: day("Visit day"),
    window: z.enum(["morning", "afternoon", "evening"]).describe("Arrival window"),
    permissionToEnter: z.boolean().describe("May enter if nobody is home").default(false),
  },
  ({ workOrderId, ...visit }) => {
    const o = live(workOrderId);
    if (!o.contractorId) fail(`${o.id} has no contractor`);
    return Object.assign(o, { visit });
  },
);
tool(
  "addNote",
  "Add a note to a work order",
  {
    workOrderId,
    body: str("Note text"),
    visibleToTenant: z.boolean().describe("Show in the tenant portal").default(false),
  },
  ({ workOrderId, ...note }) => {
    const o = get("orders", workOrderId);
    o.notes.push({ ...note, date: TODAY });
    return o;
  },
);
tool(
  "closeWorkOrder",
  "Close a work order as completed or cancelled",
  {
    workOrderId,
    outcome: z.enum(["completed", "cancelled"]).describe("How it ended"),
    resolution: str("What was done, or why not").optional(),
  },
  (a) => Object.assign(live(a.workOrderId), { status: a.outcome, resolution: a.resolution, closedOn: TODAY }),
);
tool(
  "recordInvoice",
  "Record the contractor's invoice for a completed work order",
  {
    workOrderId,
    invoiceNumber: str("Contractor's invoice number"),
    amount: z.number().positive().describe("Total in dollars"),
    date: day("Invoice date").default(TODAY),
  },
  (a) => {
    const o = get("orders", a.workOrderId);
    if (o.status !== "completed") fail(`${o.id} is not completed`);
    if (o.invoice) fail(`${o.id} is already invoiced`);
    return Object.assign(o, { invoice: { number: a.invoiceNumber, amount: a.amount, date: a.date } });
  },
);
tool(
  "listContractors",
  "List contractors",
  {
    trade: trade.optional(),
    insuranceEndsBefore: day("Only cover ending before").optional(),
    includeInactive: z.boolean().describe("Also list inactive contractors").default(false),
  },
  (a) =>
    db.contractors.filter(
      (c) =>
        (c.active || a.includeInactive) &&
        (!a.trade || c.trades.includes(a.trade)) &&
        (!a.insuranceEndsBefore || c.insuredThrough < a.insuranceEndsBefore),
    ),
);
tool(
  "addContractor",
  "Register a contractor",
  {
    company: str("Company name"),
    trades,
    phone: str("Phone"),
    hourlyRate,
    insuredThrough: day("Last day of insurance"),
  },
  (a) => add("contractors", "C", { ...a, active: true }),
);
tool(
  "updateContractor",
  "Change a contractor's details or deactivate them",
  {
    contractorId,
    changes: obj({
      trades,
      phone: str("Phone"),
      hourlyRate,
      insuredThrough: day("Last day of insurance"),
      active: z.boolean().describe("May be given work"),
    })
      .partial()
      .describe("Fields to change"),
  },
  (a) => Object.assign(get("contractors", a.contractorId), a.changes),
);
tool(
  "getSpendReport",
  "Total invoiced spending",
  {
    groupBy: z.enum(["building", "contractor", "trade"]).describe("How to split totals"),
    period: obj({ start: day("First day"), end: day("Last day") })
      .describe("Invoice dates; omit for all time")
      .optional(),
  },
  ({ groupBy, period }) => {
    const totals = {},
      key = groupBy === "trade" ? groupBy : `${groupBy}Id`;
    for (const o of db.orders)
      if (o.invoice && (!period || (o.invoice.date >= period.start && o.invoice.date <= period.end)))
        totals[o[key]] = (totals[o[key]] ?? 0) + o.invoice.amount;
    return totals;
  },
);
await server.connect(new StdioServerTransport());
