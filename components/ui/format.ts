import { plural } from "@/lib/plural.ts";

// One locale and one zone, so that the server and the browser write the same text.
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export const formatCount = (value: number): string => WHOLE.format(value);

/** 12.3K */
export const formatCompact = (value: number): string => COMPACT.format(Math.round(value));

/** A share from 0 to 1. It never rounds some to none, or most to all. */
export function formatPercent(share: number): string {
  if (!Number.isFinite(share)) return "–";
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${Number((share * 100).toFixed(share < 0.1 ? 1 : 0))}%`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_500) return `${Number((ms / 1000).toFixed(ms < 10_000 ? 1 : 0))} s`;
  if (ms < 59.5 * MINUTE) return `${Math.round(ms / MINUTE)} min`;
  return ms < 2 * DAY ? `${Number((ms / HOUR).toFixed(1))} h` : plural(ms / DAY, "day");
}

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${["B", "kB", "MB", "GB"][power]}`;
}

/** Mar 2, 2026, in UTC. */
export function formatDate(time: Date | string | number, { year = true } = {}): string {
  const date = new Date(time);
  return `${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()}${year ? `, ${date.getUTCFullYear()}` : ""}`;
}

/** Mar 2 – Mar 8, 2026, for days counted from 1970. */
export function formatDays(from: number, to: number): string {
  const last = formatDate(to * DAY);
  return from === to ? last : `${formatDate(from * DAY, { year: false })} – ${last}`;
}

/** 14:05:09, in UTC. */
export const formatClock = (time: Date | string | number): string =>
  new Date(time).toISOString().slice(-13, -5);

export function formatAgo(time: number, now: number): string {
  const past = now - time;
  if (past < -MINUTE || past >= 30 * DAY) return formatDate(time);
  if (past < MINUTE) return "just now";
  if (past < HOUR) return `${Math.floor(past / MINUTE)} min ago`;
  return past < DAY ? `${Math.floor(past / HOUR)} h ago` : `${plural(Math.floor(past / DAY), "day")} ago`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const ESCAPES = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\))/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const INVISIBLE = /[\u0000-\u0008\u000b-\u001f\u007f\u202a-\u202e\u2066-\u2069]/g;

/** Log text without colour codes, or the controls that hide or reorder what a command says. */
export const plainText = (text: string): string => text.replace(ESCAPES, "").replace(INVISIBLE, "");

/** Projects are often long paths, which differ at the end. */
export const shortProject = (project: string): string =>
  project.length > 30 ? `…${project.slice(-29)}` : project;
