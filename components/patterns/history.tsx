import type { ReactNode } from "react";
import type { Category } from "@/lib/diagnose/mistake.ts";
import { plural } from "@/lib/plural.ts";
import type { HistoryEntry } from "@/lib/queries/history.ts";
import { formatDate, plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { CATEGORY_WORDS } from "../ui/words.ts";

type Detail = HistoryEntry["detail"];

function reviewed({ review, until, count, reason }: Detail): string {
  if (review === "dismissed") return `dismissed it: ${reason}`;
  if (review !== "snoozed") return `marked it ${review}`;
  return `snoozed it ${until ? `until ${formatDate(String(until))}` : `for ${plural(Number(count), "more mistake")}`}`;
}

const PHRASES: Record<string, (detail: Detail) => string> = {
  comment: () => "commented",
  "pattern.review": reviewed,
  "pattern.assign": ({ assignee }) => (assignee ? `assigned it to ${assignee}` : "unassigned it"),
  "pattern.categorise": ({ category }) =>
    category
      ? `filed it under ${CATEGORY_WORDS[category as Category].label}`
      : "restored the diagnosed category",
  "pattern.merge": ({ merged }) => `merged in ${plural([merged].flat().length, "pattern")}`,
  "pattern.unmerge": () => "unmerged a pattern",
  "pattern.acknowledge": ({ acknowledged }) =>
    acknowledged ? "acknowledged its regression" : "reopened its regression",
  "pattern.ask_model": ({ model }) => `asked ${model} for advice`,
  "pattern.undo": () => "undid a change",
  "pattern.write": () => "wrote it",
  "rule.write": () => "wrote",
  "rule.edit": () => "saved",
  "rule.import": () => "imported",
  "rule.approve": () => "approved",
  "rule.decline": () => "declined",
  "rule.retire": () => "retired",
  "rule.reopen": () => "reopened",
  "rule.drop_edit": () => "withdrew",
  "rule.undo": ({ status }) => `undid a change, which leaves ${status}`,
  "rule.roll_back": () => "rolled back",
};

function Entry({ entry, subject }: { entry: HistoryEntry; subject: string }): ReactNode {
  const { actor, action, detail, summary, time } = entry;
  const own = detail.revision ? `revision ${detail.revision}` : "the rule";
  return (
    <li className="wrap-anywhere text-muted text-xs leading-5">
      <span className="font-medium text-ink">{actor}</span>{" "}
      {PHRASES[action]?.(detail) ?? action.replace(/[._]/g, " ")}{" "}
      {summary &&
        (entry.subject === subject ? (
          own
        ) : (
          <Link href={`/rules/${entry.subject}`} className="link font-mono">
            {plainText(summary)}
          </Link>
        ))}{" "}
      · <Time value={time} />
      {action === "comment" && (
        <p className="mt-1 whitespace-pre-wrap rounded-md bg-raised px-3 py-2 text-ink text-sm">
          {String(detail.body)}
        </p>
      )}
    </li>
  );
}

interface HistoryProps {
  entries: HistoryEntry[];
  /** The id of the page's own pattern or rule. */
  subject: string;
  children?: ReactNode;
}

export function History({ entries, subject, children }: HistoryProps): ReactNode {
  // A merge is recorded on every pattern in it, and should read once.
  const shown = entries.filter((entry) => entry.subject === subject || !entry.action.endsWith("merge"));
  return (
    <Panel title="History">
      <ol className="flex flex-col gap-2">
        {shown.map((entry) => (
          <Entry key={entry.key} entry={entry} subject={subject} />
        ))}
      </ol>
      {shown.length === 0 && <p className="text-muted">Nobody has acted on it yet.</p>}
      {children}
    </Panel>
  );
}
