import { answering } from "@/app/context.ts";
import { SanchoError } from "@/lib/errors.ts";
import { CSV_LISTS } from "@/lib/queries/csv-lists.ts";

/** Every row of a table, under the filters, search and sort of its page. */
export const GET = answering(async (context, params, route: { params: Promise<{ list: string }> }) => {
  const { list } = await route.params;
  const write = Object.hasOwn(CSV_LISTS, list) && CSV_LISTS[list];
  if (!write) throw new SanchoError("not_found", `There is no list called ${list}.`);
  return new Response(await write(context, { params, all: true }), {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="sancho-${list}.csv"`,
    },
  });
});
