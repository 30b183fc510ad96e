import { canonicalJson, type Json, parseJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import { rewriteAutomaticBackups } from "../backup/automatic.ts";
import { SANCHO } from "../context.ts";
import { markToolsStale } from "../tools/directory.ts";
import { absorbFragments } from "../tools/fragments.ts";
import { type Clean, cleanJson, type Quoting, redactColumns } from "./columns.ts";

/** What the catalog quotes from logs. What people typed, and the rules that they decided on, are theirs. */
const QUOTING: Quoting[] = [
  {
    table: "patterns",
    columns: ["command", "param", "token", "replacement", "wrong", "fix"],
    where: "NOT written",
  },
  { table: "failure_groups", columns: ["signature"] },
  { table: "rules", columns: ["assessment"] },
  { table: "rule_edits", columns: ["assessment"] },
  { table: "advice", columns: ["explanation", "error"] },
  { table: "outbox", columns: ["body"] },
  { table: "changes", columns: ["result", "steps"] },
  // The current version is built again from its fragments.
  {
    table: "contracts",
    columns: ["content"],
    where: `version < (SELECT contract_version FROM tools WHERE id = tool_id)
      AND tool_id IN (SELECT tool_id FROM contracts WHERE source = 'logs')`,
  },
];

async function redactFragments(db: Db, clean: Clean): Promise<void> {
  for (const { name, project, digest: was, content } of await db.prisma.contractFragment.findMany()) {
    const data = { name: clean(name), project: clean(project), content: cleanJson(content as Json, clean) };
    if (data.name === name && data.project === project && data.content === content) continue;
    await db.prisma.contractFragment.deleteMany({ where: { name, project, digest: was } });
    await db.run(sql`INSERT INTO contract_fragments (name, project, digest, content, stale_since)
      VALUES (${data.name}, ${data.project}, ${digest(canonicalJson(data.content))}, ${JSON.stringify(data.content)}, now())
      ON CONFLICT (name, project, digest) DO UPDATE SET stale_since = now()`);
  }
  await absorbFragments(db);
}

/** Sancho's own proposals are made again from the redacted calls. */
async function withdrawProposals(db: Db, clean: Clean): Promise<void> {
  const proposals = await db.prisma.rule.findMany({
    where: {
      origin: "sancho",
      status: "proposed",
      revisions: { every: { authorId: SANCHO.id, releases: { none: {} } } },
    },
    select: { id: true, toolId: true, revisions: { select: { body: true } } },
  });
  const quoting = proposals.filter(({ revisions }) => cleanJson(revisions as Json, clean) !== revisions);
  await db.prisma.rule.deleteMany({ where: { id: { in: quoting.map(({ id }) => id) } } });
  await markToolsStale(
    db,
    quoting.map(({ toolId }) => toolId),
  );
}

/** In a backup every value is text, and so is an announcement's JSON in its row. */
function cleanText(text: string, clean: Clean): string {
  const json = /^[[{]/.test(text) ? parseJson(text) : undefined;
  if (json === undefined) return clean(text);
  const cleaned = cleanJson(json, clean);
  return cleaned === json ? text : JSON.stringify(cleaned);
}

/** Redacts what the catalog, and its automatic backups, quote from logs. `db` is a transaction. */
export async function redactQuotes(db: Db, clean: Clean): Promise<void> {
  await db.lock("catalog");
  await redactFragments(db, clean);
  await withdrawProposals(db, clean);
  for (const quoting of QUOTING)
    await redactColumns(db, quoting, quoting.table === "outbox" ? (text) => cleanText(text, clean) : clean);
  const inBackups = [...QUOTING, { table: "contract_fragments", columns: ["content"] }];
  await rewriteAutomaticBackups(db, (table, row) => {
    const columns = row.written === "true" ? [] : inBackups.find((each) => each.table === table)?.columns;
    for (const column of columns ?? []) if (row[column]) row[column] = cleanText(row[column], clean);
  });
}
