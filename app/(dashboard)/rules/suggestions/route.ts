import { answering } from "@/app/context.ts";
import { param } from "@/lib/queries/filter.ts";
import { ruleSuggestions } from "@/lib/queries/rule-suggestions.ts";

/** Answers the rule editor. It is part of the pages, not of the API. */
export const GET = answering(async (context, params) =>
  Response.json(await ruleSuggestions(context, param(params, "tool") ?? "", param(params, "command") ?? "")),
);
