import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { ReviewScreen } from "@/components/review/review-screen.tsx";
import { rightsOf } from "@/components/review/rights.ts";
import { Page } from "@/components/shell/page.tsx";
import { ParamPicker } from "@/components/table/param-picker.tsx";
import { SearchBox } from "@/components/table/search-box.tsx";
import { href } from "@/components/ui/href.ts";
import { Tabs } from "@/components/ui/tabs.tsx";
import { assignees } from "@/lib/queries/assignees.ts";
import { choice, FILTER_KEYS, param, parseFilter } from "@/lib/queries/filter.ts";
import { patternTrends } from "@/lib/queries/pattern-trends.ts";
import { queueKey, triageQueue } from "@/lib/queries/review-queue.ts";
import { TRIAGE_TABS, type TriageTab, triageCounts } from "@/lib/queries/triage-counts.ts";
import { unpublishedCount } from "@/lib/queries/unpublished.ts";

export const metadata: Metadata = { title: "Triage" };

const TABS: Record<TriageTab, { label: string; title: string; why: string }> = {
  inbox: {
    label: "Inbox",
    title: "The inbox is clear",
    why: "New patterns arrive here, with those that regress or recur after a release.",
  },
  mine: {
    label: "Assigned to me",
    title: "Nothing is assigned to you",
    why: "A pattern stays here until it is covered, snoozed or dismissed.",
  },
  open: {
    label: "Open",
    title: "No pattern is open",
    why: "These are patterns that someone has seen, and no rule covers yet.",
  },
  snoozed: {
    label: "Snoozed",
    title: "Nothing is snoozed",
    why: "A snoozed pattern returns to the inbox at its date or count.",
  },
  dismissed: {
    label: "Dismissed",
    title: "Nothing is dismissed",
    why: "A dismissed pattern is still counted, but asks for no attention.",
  },
};

const SORTS = [
  { value: "retries", label: "Most retries" },
  { value: "tokens", label: "Most tokens" },
  { value: "recent", label: "Last seen" },
];

export default async function TriagePage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const tab = choice(params, "tab", TRIAGE_TABS) ?? "inbox";
  const me = context.actor.name;
  const [queue, counts, people, unpublished] = await Promise.all([
    triageQueue(context, params, tab, me),
    triageCounts(context, params, me),
    assignees(context, me),
    unpublishedCount(context),
  ]);
  const trends = await patternTrends(
    context,
    parseFilter(params),
    queue.items.map(({ id }) => id),
  );
  const narrowed = ["q", ...FILTER_KEYS].some((key) => param(params, key));
  const untouched = unpublished === 0 && Object.values(counts).every((count) => count === 0);
  const tabs = TRIAGE_TABS.map((each) => ({
    label: TABS[each].label,
    href: href("/triage", { tab: each === "inbox" ? null : each, sort: param(params, "sort") }),
    active: each === tab,
    count: counts[each] || undefined,
  }));
  return (
    <Page title="Triage" filters fill>
      <div className="flex shrink-0 flex-wrap items-end gap-x-4 bg-panel px-4 shadow-[inset_0_-1px_var(--color-line)] lg:px-6">
        <div className="min-w-0 flex-1 basis-96 pt-1">
          <Tabs label="Lists" tabs={tabs} />
        </div>
        <div className="flex gap-1.5 py-1.5 max-sm:w-full">
          <SearchBox label="Search patterns" />
          <ParamPicker param="sort" label="Order" all="Most sessions" choices={SORTS} />
        </div>
      </div>
      <ReviewScreen
        key={queueKey(params)}
        {...queue}
        list={tab}
        may={rightsOf(context)}
        people={people}
        trends={trends}
        empty={{
          title: narrowed ? "Nothing here matches" : TABS[tab].title,
          children: TABS[tab].why,
          publish: unpublished > 0,
          other: narrowed
            ? {
                label: "Clear search and filters",
                href: href("/triage", { tab, ...Object.fromEntries(FILTER_KEYS.map((key) => [key, ""])) }),
              }
            : untouched
              ? { label: "Import logs", href: "/imports" }
              : undefined,
        }}
      />
    </Page>
  );
}
