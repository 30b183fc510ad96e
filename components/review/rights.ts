import { type Context, can } from "@/lib/services/context.ts";

export interface Rights {
  decide: boolean;
  triage: boolean;
}

export const rightsOf = (context: Context): Rights => ({
  decide: can(context, "decide"),
  triage: can(context, "triage"),
});
