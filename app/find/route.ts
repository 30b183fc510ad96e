import { requestContext } from "@/app/context.ts";
import { errorResponse } from "@/lib/api/respond.ts";
import { param } from "@/lib/queries/filter.ts";
import { findAnything } from "@/lib/queries/find-anything.ts";

/** Answers the command palette. It is part of the pages, not of the API. */
export async function GET(request: Request): Promise<Response> {
  try {
    const text = param(Object.fromEntries(new URL(request.url).searchParams), "q") ?? "";
    return Response.json(await findAnything(await requestContext(request), text));
  } catch (error) {
    return errorResponse(error);
  }
}
