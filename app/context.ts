import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { getHost, TARGET_HEADER } from "@/lib/api/host.ts";
import { errorResponse } from "@/lib/api/respond.ts";
import { isSanchoError } from "@/lib/errors.ts";
import type { SearchParams } from "@/lib/queries/filter.ts";
import { type Context, can } from "@/lib/services/context.ts";

function signInPath(target: string): string {
  const [path, query] = target.split("?");
  const params = new URLSearchParams(query);
  // Next's own mark on a navigation.
  params.delete("_rsc");
  const next = params.size > 0 ? `${path}?${params}` : (path ?? "/");
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

/** Who is looking at the page, and the database to ask. A stranger is sent to sign in. */
export const pageContext: () => Promise<Context> = cache(async () => {
  const sent = await headers();
  try {
    const context = await getHost().contextFor(sent);
    if (can(context, "read")) return context;
  } catch (error) {
    if (!isSanchoError(error) || error.code !== "unauthenticated") throw error;
  }
  redirect(signInPath(sent.get(TARGET_HEADER) ?? "/"));
});

/** What Next gives a page. `Hole` names the holes in its path. */
export interface PageProps<Hole extends string = never> {
  params: Promise<Record<Hole, string>>;
  searchParams: Promise<SearchParams>;
}

/** A route handler for a GET. It answers a stranger with an error, and not with a page. */
export const answering =
  <Route>(answer: (context: Context, params: SearchParams, route: Route) => Promise<Response>) =>
  async (request: Request, route: Route): Promise<Response> => {
    try {
      const context = await getHost().contextFor(request.headers);
      return await answer(context, Object.fromEntries(new URL(request.url).searchParams), route);
    } catch (error) {
      return errorResponse(error);
    }
  };
