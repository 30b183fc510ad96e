import { type BinaryType, binaryArray, isBinaryType } from "./binary-array.ts";

/** A statement, or part of one, whose values are only ever sent as parameters. */
export interface Sql {
  readonly [FRAGMENT]: true;
  strings: readonly string[];
  values: readonly unknown[];
}

// Registered by name, since the dashboard and the command line each bundle their own copy of this module.
const FRAGMENT: unique symbol = Symbol.for("sancho.sql");

export function sql(strings: readonly string[], ...values: unknown[]): Sql {
  return { [FRAGMENT]: true, strings, values };
}

/** For names that the code itself chose; never for anything a user wrote. */
export const trusted = (text: string): Sql => sql([text]);

export function joinSql(parts: readonly Sql[], separator: string): Sql {
  return parts.length === 0 ? sql`` : sql(["", ...parts.slice(1).map(() => separator), ""], ...parts);
}

/** The conditions that are present, joined by AND. */
export function allOf(...conditions: (Sql | false | null | undefined | "")[]): Sql {
  const present = conditions.flatMap((condition) => (condition ? [sql`(${condition})`] : []));
  return present.length === 0 ? sql`true` : joinSql(present, " AND ");
}

const isSql = (value: unknown): value is Sql =>
  typeof value === "object" && value !== null && FRAGMENT in value;

export function compile(statement: Sql, values: unknown[] = []): { text: string; values: unknown[] } {
  let text = statement.strings[0] ?? "";
  statement.values.forEach((value, index) => {
    text += isSql(value) ? compile(value, values).text : `$${values.push(value)}`;
    text += statement.strings[index + 1];
  });
  return { text, values };
}

export type Columns<Row> = Record<string, [type: string, read: (row: Row) => unknown]>;

/** For a long list. The driver's own way, as text, takes several times as long. */
export function arrayOf(type: BinaryType, values: readonly unknown[]): Sql {
  return sql`${binaryArray(type, values)}::${trusted(type)}[]`;
}

/** Rows as a table `given`, sent as one array a column: several times faster than `createMany`. */
export function given<Row>(rows: readonly Row[], columns: Columns<Row>): Sql {
  const arrays = Object.values(columns).map(([type, read]) => {
    const values = rows.map(read);
    if (type.startsWith("json")) {
      const texts = values.map((value) => JSON.stringify(value));
      return sql`${arrayOf("json", texts)}::${trusted(type)}[]`;
    }
    if (isBinaryType(type)) return arrayOf(type, values);
    // `unnest` would flatten an array of arrays, so those travel as text.
    if (type === "int[]") return sql`${values.map((list) => `{${list}}`)}::text[]`;
    return sql`${values}::${trusted(type)}[]`;
  });
  return sql`unnest(${joinSql(arrays, ", ")}) AS given(${columnNames(columns)})`;
}

export function columnNames(columns: object): Sql {
  return trusted(Object.keys(columns).join(", "));
}

export function insertRows<Row>(table: string, rows: readonly Row[], columns: Columns<Row>): Sql {
  const typed = Object.entries(columns).map(([name, [type]]) => `${name}::${type}`);
  return sql`INSERT INTO ${trusted(table)} (${columnNames(columns)})
    SELECT ${trusted(typed.join(", "))} FROM ${given(rows, columns)}`;
}
