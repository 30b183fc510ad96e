import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createPostgres, postgresUrl } from "../testing/postgres.ts";
import { findStatements } from "../testing/statements/find.ts";
import { startEmbedded } from "./embedded.ts";
import { migrate } from "./migrate.ts";
import { dbOnPool } from "./pool.ts";

// The others take their tables and columns from lists, or from Postgres's own catalogue, as they run.
const CHECKED = /^lib\/(queries\/|services\/(?!backup\/|redaction\/columns\.ts|diagnosis\/usage\.ts))/;

/** What `db.rows` makes of each of Postgres's types. */
const KINDS = {
  string: /^(text|varchar|name)$/,
  number: /^(int[248]|float[48]|numeric)$/,
  boolean: /^bool$/,
  Date: /^timestamptz$/,
  "string[]": /^_text$/,
  "number[]": /^_(int[24]|float[48])$/,
  anything: /^jsonb?$/,
};

let connections;
let client;
let types;
let nullable;
beforeAll(async () => {
  const pool = postgresUrl && new pg.Pool({ connectionString: await createPostgres() });
  connections = pool ? { pool, close: () => pool.end() } : await startEmbedded(null);
  await migrate(dbOnPool(connections.pool));
  client = await connections.pool.connect();
  const mapOf = async (text) => new Map((await client.query({ text, rowMode: "array" })).rows);
  types = await mapOf("SELECT oid, typname FROM pg_type");
  nullable = await mapOf(`SELECT attrelid || '.' || attnum, attname FROM pg_attribute
    WHERE NOT attnotnull AND attrelid >= 16384 AND attndims = 0`);
});
afterAll(() => {
  client.release();
  return connections.close();
});

/** Postgres parses the statement against the schema, and names its columns, without running it. */
function columnsOf(text) {
  return new Promise((resolve, reject) => {
    let columns = [];
    client.query({
      submit(connection) {
        connection.parse({ text });
        connection.describe({ type: "S" });
        connection.sync();
      },
      handleRowDescription: ({ fields }) => (columns = fields),
      handleError: reject,
      handleReadyForQuery: () => resolve(columns),
    });
  });
}

function faultOf({ name, optional, kinds }, column, text) {
  if (!column) return optional ? [] : `it has no column ${name}`;
  const type = types.get(column.dataTypeID);
  const kind = Object.keys(KINDS).find((each) => KINDS[each].test(type));
  if (kinds.includes("anything")) return [];
  if (kind !== "anything" && !kinds.includes(kind)) return `${name} is ${type}, not ${kinds.join(" | ")}`;
  // Postgres says nothing of the nulls that an expression or an outer join can give.
  const source = nullable.get(`${column.tableID}.${column.columnID}`);
  const mayBeNull = source && !new RegExp(`\\b${source} (IS NOT NULL|= ANY|[<>]=? )`).test(text);
  return mayBeNull && !kinds.includes("null") ? `${name} may be null` : [];
}

async function faultsOf({ place, texts, fields, error }) {
  const faults = new Set(error ? [error] : []);
  for (const text of texts) {
    const found = await columnsOf(text).then(
      (columns) =>
        fields.flatMap((field) =>
          faultOf(
            field,
            columns.findLast(({ name }) => name === field.name),
            text,
          ),
        ),
      ({ message }) => [message],
    );
    for (const fault of found) faults.add(fault);
  }
  return [...faults].map((fault) => `${place}: ${fault}`);
}

test("every raw statement fits the schema, and gives the rows that its type claims", async () => {
  const statements = await findStatements((path) => CHECKED.test(path));
  expect(statements.filter(({ fields, texts }) => fields.length * texts.length > 0).length).toBeGreaterThan(
    50,
  );
  const faults = [];
  for (const statement of statements) faults.push(...(await faultsOf(statement)));
  expect(faults).toEqual([]);
});

test.each([
  ["SELECT ids FROM tools", 'column "ids" does not exist'],
  ["SELECT name FROM tools", "it has no column id"],
  ["SELECT id FROM calls", "id is int4, not string"],
  ["SELECT assignee AS id FROM patterns", "id may be null"],
])("%s is found wanting", async (text, fault) => {
  const fields = [{ name: "id", kinds: ["string"] }];
  expect(await faultsOf({ place: "here", texts: [text], fields })).toEqual([`here: ${fault}`]);
});
