"use client";

import { ListChecks, TriangleAlert } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Listing } from "@/lib/queries/list.ts";
import type { RuleRow } from "@/lib/queries/rule-list.ts";
import { LAYERS } from "@/lib/runtime/decision.ts";
import { WHOLE_SHELL } from "@/lib/runtime/rule.ts";
import type { Rights } from "../review/rights.ts";
import type { Column } from "../table/column.ts";
import { nameColumn, numberColumn } from "../table/columns.tsx";
import { DataTable } from "../table/data-table.tsx";
import { ParamPicker } from "../table/param-picker.tsx";
import { Badge } from "../ui/badge.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState, IMPORT_LOGS } from "../ui/empty-state.tsx";
import { Figure, NONE } from "../ui/figure.tsx";
import { formatCompact, formatCount } from "../ui/format.ts";
import { Time } from "../ui/time.tsx";
import { capitalize } from "../ui/words.ts";
import { DecideButtons } from "./decide-buttons.tsx";
import { RuleStatus } from "./rule-card.tsx";
import { RULE_TYPES, TYPE_WORDS } from "./words.ts";

function outOf({ tool }: RuleRow, part: ReactNode, whole: number | null, className?: string): ReactNode {
  const lack = tool === WHOLE_SHELL ? "Not backtested" : "No evidence";
  if (!whole) return <span className="text-muted text-xs italic">{lack}</span>;
  return (
    <>
      <span className={className}>{part}</span>{" "}
      <span className="text-muted text-xs">of {formatCount(whole)}</span>
    </>
  );
}

const changedCalls = (rule: RuleRow): ReactNode =>
  outOf(
    rule,
    formatCount(rule.changed ?? 0),
    rule.working,
    rule.changed ? "font-medium text-bad" : undefined,
  );

const COLUMNS: Column<RuleRow>[] = [
  nameColumn("rule", "Rule", ({ id, summary }) => ({ name: summary, href: `/rules/${id}` })),
  {
    id: "type",
    header: "Type",
    sort: "asc",
    from: "md",
    cell: ({ type }) => <span className="text-muted">{TYPE_WORDS[type].label}</span>,
  },
  {
    id: "status",
    header: "Status",
    sort: "asc",
    cell: (rule) => (
      <span className="flex gap-1 max-sm:flex-col max-sm:items-start">
        <RuleStatus rule={rule} />
        {rule.status === "approved" && !rule.released && <Badge>Unpublished</Badge>}
        {rule.problems > 0 && (
          <Badge tone="warn" title={plural(rule.problems, "problem")}>
            <TriangleAlert /> {rule.problems}
          </Badge>
        )}
      </span>
    ),
  },
  numberColumn(
    "handled",
    "Mistakes handled",
    (rule) => outOf(rule, <Figure name="handled" value={rule.handled ?? 0} />, rule.mistakes),
    { from: "sm" },
  ),
  numberColumn("hits", "Hits", ({ hits }) => (hits === null ? NONE : <Figure name="hits" value={hits} />), {
    from: "sm",
  }),
  numberColumn("changed", "Working calls changed", changedCalls, { from: "lg" }),
  numberColumn(
    "tokens",
    "Tokens saved",
    ({ tokensSaved }) => (tokensSaved > 0 ? formatCompact(tokensSaved) : NONE),
    { from: "xl" },
  ),
  { id: "author", header: "Author", hidden: true, cell: ({ author }) => author },
  {
    id: "updated",
    header: "Updated",
    sort: "desc",
    hidden: true,
    cell: ({ updatedAt }) => <Time value={updatedAt} />,
  },
];

const TYPES = RULE_TYPES.map((value) => ({ value, label: TYPE_WORDS[value].label }));

export function RuleTable({
  listing,
  tab,
  may,
}: {
  listing: Listing<RuleRow>;
  tab: string;
  may: Rights;
}): ReactNode {
  const pack = useSearchParams().get("pack");
  return (
    <DataTable
      name="rules"
      columns={COLUMNS}
      listing={listing}
      csv={{ list: "rules" }}
      filters={
        <>
          {pack && <ParamPicker param="pack" label="Pack" all="All rules" choices={[pack]} />}
          <ParamPicker param="type" label="Type" all="All types" choices={TYPES} />
          <ParamPicker
            param="layer"
            label="Runtime layer"
            all="All runtime layers"
            choices={LAYERS.map((value) => ({ value, label: capitalize(value) }))}
          />
        </>
      }
      bulk={may.decide ? (rules, clear) => <DecideButtons rules={rules} onDone={clear} /> : undefined}
      empty={
        <EmptyState
          icon={<ListChecks />}
          title={tab === "all" ? "No rules yet" : `No ${tab} rules`}
          action={
            tab === "all" &&
            may.triage && (
              <>
                {IMPORT_LOGS}
                <ButtonLink href="/rules/new">Write a rule</ButtonLink>
              </>
            )
          }
        >
          Sancho proposes a rule wherever the logs show a mistake and its fix. Only those that you approve
          change a call.
        </EmptyState>
      }
    />
  );
}
