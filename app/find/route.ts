import { answering } from "@/app/context.ts";
import { param } from "@/lib/queries/filter.ts";
import { findAnything } from "@/lib/queries/find-anything.ts";

/** Answers the command palette. It is part of the pages, not of the API. */
export const GET = answering(async (context, params) =>
  Response.json(await findAnything(context, param(params, "q") ?? "")),
);
