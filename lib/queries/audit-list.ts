import { sql } from "../db/sql.ts";
import type { Audit } from "../generated/prisma/client.ts";
import { authorise, type Context } from "../services/context.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";

export interface AuditRow extends Pick<Audit, "time" | "actor" | "action" | "subject"> {
  id: string;
  /** As JSON. */
  detail: string;
}

export async function auditList(context: Context, input: ListInput): Promise<Listing<AuditRow>> {
  authorise(context, "admin");
  return listPage(context.db, input, {
    select: sql`SELECT id::text, id AS place, time, actor, action, subject, detail::text FROM audit`,
    sorts: { time: "place" },
    defaultSort: "-time",
    search: ["actor", "action", "subject", "detail"],
  });
}
