import { param, type SearchParams } from "@/lib/queries/filter.ts";

/** The review list that `?back=` names. Nothing else is followed, so a link cannot send anyone off the site. */
export function reviewToReturnTo(params: SearchParams): string | null {
  const back = param(params, "back") ?? "";
  return /^\/(?:triage|rules)(?:\?|$)/.test(back) ? back : null;
}
