import { requestContext } from "@/app/context.ts";
import { errorResponse } from "@/lib/api/respond.ts";
import { SanchoError } from "@/lib/errors.ts";
import { CSV_LISTS } from "@/lib/queries/csv-lists.ts";

/** Every row of a table, under the filters, search and sort of its page. */
export async function GET(request: Request, route: { params: Promise<{ list: string }> }): Promise<Response> {
  try {
    const [context, { list }] = await Promise.all([requestContext(request), route.params]);
    const write = Object.hasOwn(CSV_LISTS, list) && CSV_LISTS[list];
    if (!write) throw new SanchoError("not_found", `There is no list called ${list}.`);
    const params = Object.fromEntries(new URL(request.url).searchParams);
    return new Response(await write(context, { params, all: true }), {
      headers: {
        "content-type": "text/csv; charset=utf-8",
        "content-disposition": `attachment; filename="sancho-${list}.csv"`,
      },
    });
  } catch (error) {
    return errorResponse(error);
  }
}
