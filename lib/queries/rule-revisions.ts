import type { RuleRevision } from "../generated/prisma/client.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { query } from "./query.ts";

export interface Revision extends Pick<RuleRevision, "revision" | "author" | "createdAt"> {
  body: RuleBody;
  /** The releases that hold it. */
  releases: number[];
}

/** The latest first. */
export const ruleRevisions = query(async (db, id: string): Promise<Revision[]> => {
  const rows = await db.prisma.ruleRevision.findMany({
    where: { ruleId: id },
    include: { releases: { orderBy: { releaseNumber: "asc" } } },
    orderBy: { revision: "desc" },
  });
  return rows.map(({ revision, body, author, createdAt, releases }) => ({
    revision,
    body: body as object as RuleBody,
    author,
    createdAt,
    releases: releases.map(({ releaseNumber }) => releaseNumber),
  }));
});
