import { z } from "zod";
import { SanchoError } from "../errors.ts";

export const pageInput = {
  cursor: z.string().optional(),
  limit: z.coerce.number<number | string>().int().min(1).max(1000).default(100),
};

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() });

const placeSchema = z.tuple([z.number(), z.string()]);

/** Lists run from the highest rank down, ties by id. A cursor is the last row's place, so new rows shift nothing. */
export function readCursor(cursor: string | undefined): { rank: number; id: string } {
  if (!cursor) return { rank: Number.MAX_SAFE_INTEGER, id: "" };
  try {
    const [rank, id] = placeSchema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
    return { rank, id };
  } catch {
    throw new SanchoError("invalid", "cursor: use the nextCursor of the page before, unchanged.");
  }
}

/** `rows` holds one more than the limit when another page follows. */
export function toPage<Row>(
  rows: Row[],
  limit: number,
  place: (row: Row) => [rank: number, id: string],
): { items: Row[]; nextCursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit),
    nextCursor: last ? Buffer.from(JSON.stringify(place(last))).toString("base64url") : null,
  };
}

/** Pages a table that has no rank, in the order of its ids. */
export async function pageById<Item extends { id: string }>(
  { cursor, limit }: { cursor?: string; limit: number },
  find: (args: { where: { id: { gt: string } }; orderBy: { id: "asc" }; take: number }) => Promise<Item[]>,
): Promise<{ items: Item[]; nextCursor: string | null }> {
  const rows = await find({
    where: { id: { gt: readCursor(cursor).id } },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  return toPage(rows, limit, (row) => [0, row.id]);
}

export async function allPages<Item>(
  page: (input: { cursor?: string; limit: number }) => Promise<{ items: Item[]; nextCursor: string | null }>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const next = await page({ cursor, limit: 1000 });
    items.push(...next.items);
    cursor = next.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
