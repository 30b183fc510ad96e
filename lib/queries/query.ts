import type { Db } from "../db/db.ts";
import { authorise, type Context } from "../services/context.ts";

/** A read for a page. Going through here is what checks that the reader may see it. */
export function query<Args extends unknown[], Result>(
  read: (db: Db, ...args: Args) => Promise<Result>,
): (context: Context, ...args: Args) => Promise<Result> {
  return async (context, ...args) => {
    authorise(context, "read");
    return read(context.db, ...args);
  };
}
