"use client";

import clsx from "clsx";
import { Sparkles, UserRound } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { plural } from "@/lib/plural.ts";
import type { ReviewItem } from "@/lib/queries/review-queue.ts";
import { asEdited } from "@/lib/services/rules/state.ts";
import { WrongRight } from "../catalog/wrong-right.tsx";
import { Sparkline } from "../charts/sparkline.tsx";
import { StatusBadge, Swatch } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Checkbox } from "../ui/field.tsx";
import { formatCount, plainText } from "../ui/format.ts";
import { pushParams } from "../ui/history.ts";
import { Kbd } from "../ui/kbd.tsx";
import { Time } from "../ui/time.tsx";
import { useInBrowser } from "../ui/use-in-browser.ts";
import { useUrlState } from "../ui/use-url-state.ts";
import { categoryColor } from "../ui/words.ts";
import type { Controller, ReviewList } from "./controller.ts";
import { isRecommended, proposedOf } from "./deeds.ts";
import { check, focusOn, visible } from "./queue.ts";

/** A tall screen's worth. The browser draws the rest once it has taken the page over. */
const ROWS_FROM_SERVER = 20;

function RuleLines({ item: { rules } }: { item: ReviewItem }): ReactNode {
  const [rule] = rules.map(asEdited);
  const { absorbed = 0, answered = 0 } = rule?.assessment?.backtest ?? {};
  return (
    <>
      <span className="wrap-anywhere line-clamp-2 font-mono text-xs leading-5">
        {plainText(rule?.summary ?? "")}
      </span>
      <span className="block text-muted text-xs leading-5">
        {absorbed > 0
          ? `Absorbs ${plural(absorbed, "mistake")}`
          : answered > 0
            ? `Answers ${plural(answered, "mistake")}`
            : "Follows from a like fix"}
      </span>
    </>
  );
}

function PatternLines({ item, trend }: { item: ReviewItem; trend?: number[] }): ReactNode {
  const { pattern } = item;
  if (!pattern) return null;
  const proposed = proposedOf(item);
  const color = categoryColor(pattern.category);
  return (
    <>
      <span className="flex items-start gap-2">
        <span className="wrap-anywhere line-clamp-3 min-w-0 flex-1">
          <WrongRight pattern={pattern} />
        </span>
        {pattern.status === "regressed" && <StatusBadge status="regressed" />}
        {trend?.some(Boolean) && (
          <span className="@max-sm:hidden">
            <Sparkline values={trend} color={color} />
          </span>
        )}
      </span>
      <span className="mt-0.5 flex items-center gap-2 overflow-hidden whitespace-nowrap text-muted text-xs leading-5">
        <Swatch color={color} />
        {plural(pattern.count, "mistake")}
        {pattern.sessions > 1 && ` in ${formatCount(pattern.sessions)} sessions`}
        {proposed.some(isRecommended) ? (
          <span className="inline-flex items-center gap-1 text-good">
            <Sparkles className="size-3" /> Recommended
          </span>
        ) : (
          proposed.length > 0 && <span className="text-accent">{plural(proposed.length, "proposal")}</span>
        )}
        {pattern.assignee && (
          <span className="inline-flex min-w-0 items-center gap-1">
            <UserRound className="size-3" /> <span className="truncate">{pattern.assignee}</span>
          </span>
        )}
        <span className="ml-auto @max-sm:hidden">
          {pattern.lastSeen && <Time value={pattern.lastSeen} />}
        </span>
      </span>
    </>
  );
}

interface RowProps {
  item: ReviewItem;
  focused: boolean;
  checked: boolean;
  trend?: number[];
  controller: Controller;
}

const Row = memo(function Row({ item, focused, checked, trend, controller }: RowProps): ReactNode {
  const { update } = controller;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!focused) return;
    row.current?.scrollIntoView({ block: "nearest" });
    // Enter must act on this row, and not on one that was clicked earlier.
    if (row.current?.parentElement?.matches(":focus-within")) row.current.querySelector("button")?.focus();
  }, [focused]);
  const choose = (): void => {
    pushParams({ selected: item.id });
    controller.set({ queue: focusOn(controller.get().queue, item.id), reading: true });
    // On a narrow screen the evidence now takes the list's place.
    window.scrollTo({ top: 0 });
  };
  return (
    <li
      ref={row}
      data-id={item.id}
      aria-current={focused || undefined}
      className={clsx(
        "@container relative flex scroll-my-14 items-start border-b pl-4 lg:pl-6",
        focused ? "lg:bg-accent-soft lg:shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-canvas",
      )}
    >
      <Checkbox
        aria-label="Select"
        className="mt-1.5"
        tabIndex={focused ? 0 : -1}
        checked={checked}
        onChange={() => update((queue) => check(queue, [item.id], !checked))}
      />
      <button
        type="button"
        tabIndex={focused ? 0 : -1}
        onClick={choose}
        className="min-w-0 flex-1 py-2 pr-4 pl-1 text-left -outline-offset-2"
      >
        {item.id === item.pattern?.id ? (
          <PatternLines item={item} trend={trend} />
        ) : (
          <RuleLines item={item} />
        )}
      </button>
    </li>
  );
});

interface ItemListProps {
  controller: Controller;
  list: ReviewList;
  trends: Record<string, number[]>;
  onApproveAll?: () => void;
}

export function ItemList({ controller, list, trends, onApproveAll }: ItemListProps): ReactNode {
  const { queue, more } = controller.use();
  const { update } = controller;
  const { set, pending } = useUrlState();
  const rows = visible(queue);
  const ids = rows.map(({ id }) => id);
  const drawn = useInBrowser() ? rows : rows.slice(0, ROWS_FROM_SERVER);
  const all = ids.every((id) => queue.checked.has(id));
  const showMore = (): void => set({ limit: rows.length + 100 }, { replace: true });
  const noun = list === "recommended" ? "rule" : "pattern";
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b px-4 lg:pl-6">
        <Checkbox
          aria-label="Select all"
          checked={all}
          onChange={({ target }) => update((now) => check(now, ids, target.checked))}
        />
        <p className="flex-1 pl-1 font-medium text-xs tabular-nums">{plural(rows.length + more, noun)}</p>
        {list === "recommended" && onApproveAll ? (
          <Button size="sm" onClick={onApproveAll}>
            Approve all <Kbd keys="shift+a" hint />
          </Button>
        ) : (
          <p aria-hidden className="flex items-center gap-1.5 text-muted text-xs max-lg:hidden">
            <Kbd keys="j k" hint /> move <Kbd keys="?" hint /> keys
          </p>
        )}
      </div>
      {more > 0 && all && (
        <p role="status" className="border-b bg-warn-soft px-4 py-2 text-warn text-xs lg:pl-6">
          Only the {rows.length} that are loaded are selected, of {rows.length + more}.{" "}
          <button type="button" className="underline" onClick={showMore}>
            Load {formatCount(Math.min(more, 100))} more
          </button>
        </p>
      )}
      <div className="min-h-0 flex-1 lg:overflow-y-auto">
        <ul aria-label={`${noun}s to review`}>
          {drawn.map((item) => (
            <Row
              key={item.id}
              item={item}
              focused={item.id === queue.focus}
              checked={queue.checked.has(item.id)}
              trend={trends[item.id]}
              controller={controller}
            />
          ))}
        </ul>
        {more > 0 && (
          <div className="p-3 text-center">
            <Button size="sm" busy={pending} onClick={showMore}>
              Show more
            </Button>
          </div>
        )}
      </div>
    </>
  );
}
