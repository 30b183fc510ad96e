import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { randomId } from "../../digest.ts";
import type { Pattern } from "../../generated/prisma/client.ts";

interface Announced extends Pick<Pattern, "id" | "command" | "kind" | "token" | "count" | "layer"> {
  status: "new" | "regressed";
  tool: string;
}

const LINES_SHOWN = 10;
const PATTERNS_LISTED = 200;
const LONGEST_NAME = 120;

/** Log text must not become a Slack link or mention, nor close its code span. */
function slackCode(text: string): string {
  const plain = [...text.replace(/[`\p{Cc}]/gu, " ")].slice(0, LONGEST_NAME).join("");
  return `\`${plain.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}\``;
}

function textOf(patterns: (Announced & { url: string | null })[]): string {
  const counts = (["regressed", "new"] as const).flatMap((status) => {
    const count = patterns.filter((pattern) => pattern.status === status).length;
    return count > 0 ? `${count} ${status} pattern${count === 1 ? "" : "s"}` : [];
  });
  const lines = patterns.slice(0, LINES_SHOWN).map(({ status, tool, command, token, kind, count, url }) => {
    const word = status === "new" ? "New" : "Regressed";
    const name = slackCode([tool, command, token].filter(Boolean).join(" "));
    return `• ${url ? `<${url}|${word}>` : word}: ${name}, ${kind.replaceAll("_", " ")}, ${count}×`;
  });
  const more = patterns.length > LINES_SHOWN ? [`…and ${patterns.length - LINES_SHOWN} more.`] : [];
  return [`Sancho: ${counts.join(" and ")}`, ...lines, ...more].join("\n");
}

/**
 * Puts one message in the outbox for all that has become new or regressed. Only what happened in the
 * last day, and since the webhook was set, is news: anything older or undated is a backfill.
 */
export async function announcePatterns(database: Db): Promise<void> {
  const webhook = await database.prisma.webhook.findFirst();
  if (!webhook) return;
  await database.transaction(async (db) => {
    await db.lock("catalog");
    // An import under way may yet show that a pattern is old, so it is waited for, within reason.
    const found = await db.rows<Announced>(sql`
      UPDATE patterns p SET announced = p.status FROM tools t
      WHERE t.id = p.tool_id AND p.merged_into_id IS NULL AND p.announced IS DISTINCT FROM p.status
        AND CASE p.status WHEN 'new' THEN p.first_seen WHEN 'regressed' THEN p.regressed_at END
          > greatest(${webhook.createdAt}::timestamptz, now() - interval '1 day')
        AND NOT EXISTS (SELECT FROM imports WHERE status IN ('reading', 'diagnosing') AND started_at > now() - interval '10 minutes')
      RETURNING p.id, p.status, t.name AS tool, p.command, p.kind, p.token, p.count, p.layer`);
    if (found.length === 0) return;
    const patterns = found
      .sort((a, b) => b.status.localeCompare(a.status) || b.count - a.count)
      .map((pattern) => ({
        ...pattern,
        url: webhook.dashboardUrl && `${webhook.dashboardUrl}/patterns/${pattern.id}`,
      }));
    const body = {
      type: "patterns",
      text: textOf(patterns),
      total: patterns.length,
      patterns: patterns.slice(0, PATTERNS_LISTED),
    };
    // Due from the first, whatever the database's clock says.
    await db.prisma.announcement.create({
      data: { id: randomId("msg"), body: JSON.stringify(body), dueAt: new Date(0) },
    });
  });
}
