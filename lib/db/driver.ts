import {
  type ArgType,
  type ColumnType,
  ColumnTypeEnum,
  isDriverAdapterError,
  type SqlQuery,
  type SqlQueryable,
} from "@prisma/driver-adapter-utils";
import type { Db } from "./db.ts";
import { explainFailure } from "./failures.ts";
import { compile, type Sql } from "./sql.ts";

/** The adapter hands such a value to pg as it is, and Postgres infers its type. */
const AS_IT_IS: ArgType = { scalarType: "unknown", arity: "scalar" };

/** For the types that the adapter leaves as text. */
const PARSERS: Partial<Record<ColumnType, (text: string) => unknown>> = {
  [ColumnTypeEnum.Int64]: Number,
  [ColumnTypeEnum.Numeric]: Number,
  [ColumnTypeEnum.Json]: JSON.parse,
  [ColumnTypeEnum.DateTime]: (text) => new Date(text),
};

function queryOf(statement: Sql): SqlQuery {
  const { text, values } = compile(statement);
  return { sql: text, args: values, argTypes: values.map(() => AS_IT_IS) };
}

/** The adapter words an error as Prisma would; this gives back Postgres's own message and code. */
function rethrow(error: unknown): never {
  if (!isDriverAdapterError(error)) throw explainFailure(error);
  const { originalMessage = error.message, originalCode: code } = error.cause;
  throw explainFailure(Object.assign(new Error(originalMessage, { cause: error }), { code }));
}

/** Raw SQL through Prisma's driver adapter. That skips `$queryRaw`, which encodes each value twice more. */
export function rawSql(connection: SqlQueryable | Promise<SqlQueryable>): Pick<Db, "rows" | "run"> {
  return {
    run: async (statement) => (await connection).executeRaw(queryOf(statement)).catch(rethrow),
    async rows<Row>(statement: Sql): Promise<Row[]> {
      const result = await (await connection).queryRaw(queryOf(statement)).catch(rethrow);
      const parsers = result.columnTypes.map((type) => PARSERS[type]);
      // Copies of one object share its shape, which keeps wide rows quick to make and to read.
      const blank = Object.fromEntries<unknown>(result.columnNames.map((name) => [name, null]));
      return result.rows.map((values) => {
        const row = { ...blank };
        for (let at = 0; at < values.length; at++) {
          const value = values[at];
          const parse = parsers[at];
          row[result.columnNames[at] as string] = parse && value !== null ? parse(value as string) : value;
        }
        return row as Row;
      });
    },
  };
}
