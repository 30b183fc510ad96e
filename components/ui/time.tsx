"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { formatAgo, formatClock, formatDate } from "./format.ts";

const MINUTE = 60_000;
const thisMinute = (): number => Math.ceil(Date.now() / MINUTE) * MINUTE;

function everyMinute(tick: () => void): () => void {
  const timer = setInterval(tick, MINUTE);
  return () => clearInterval(timer);
}

/** "3 h ago" once the browser has the page; the server, whose clock may differ, writes the date. */
export function Time({ value }: { value: Date | string | number | null }): ReactNode {
  const now = useSyncExternalStore(everyMinute, thisMinute, () => null);
  if (value === null) return <span className="text-muted">Undated</span>;
  const date = new Date(value);
  return (
    <time
      dateTime={date.toISOString()}
      title={`${formatDate(date)} ${formatClock(date)} UTC`}
      className="whitespace-nowrap"
    >
      {now === null ? formatDate(date) : formatAgo(date.getTime(), now)}
    </time>
  );
}

export const QuietTime: typeof Time = (props) => (
  <span className="text-muted">
    <Time {...props} />
  </span>
);
