import { requestContext } from "@/app/context.ts";
import { errorResponse } from "@/lib/api/respond.ts";
import { param } from "@/lib/queries/filter.ts";
import { ruleSuggestions } from "@/lib/queries/rule-suggestions.ts";

/** Answers the rule editor. It is part of the pages, not of the API. */
export async function GET(request: Request): Promise<Response> {
  try {
    const params = Object.fromEntries(new URL(request.url).searchParams);
    return Response.json(
      await ruleSuggestions(
        await requestContext(request),
        param(params, "tool") ?? "",
        param(params, "command") ?? "",
      ),
    );
  } catch (error) {
    return errorResponse(error);
  }
}
