import { plural } from "@/lib/plural.ts";
import { OWNER } from "@/lib/services/context.ts";
import { formatDate } from "../ui/format.ts";

export interface Offer<Answer> {
  label: string;
  note?: string;
  answer: Answer;
}

/** `count` is how many more mistakes wake it. */
export type Snooze = { until: string } | { count: number };

const DAY_MS = 86_400_000;
const UNITS = { day: 1, week: 7, month: 30 };
const REASONS = ["Not a mistake", "Too rare to matter", "Fixed in the tool", "The error already says enough"];

const holds = (label: string, text: string): boolean => label.toLowerCase().includes(text.toLowerCase());

/** What `text` may mean: a date, a number of days, weeks or months, or a number of further mistakes. */
export function snoozeOffers(text: string, now: number): Offer<Snooze>[] {
  const during = (amount: number, unit: keyof typeof UNITS): Offer<Snooze> => {
    const until = new Date(now + amount * UNITS[unit] * DAY_MS);
    return {
      label: `For ${plural(amount, unit)}`,
      note: formatDate(until),
      answer: { until: until.toISOString() },
    };
  };
  const more = (count: number): Offer<Snooze> => ({
    label: count === 1 ? "Until it happens again" : `Until it happens ${count} more times`,
    answer: { count },
  });
  if (/^\d{4}-\d\d-\d\d$/.test(text)) {
    const time = Date.parse(text);
    return time > now
      ? [{ label: `Until ${formatDate(time)}`, answer: { until: new Date(time).toISOString() } }]
      : [];
  }
  const [, digits, word = ""] = /^([1-9]\d{0,3}) ?([a-z]*)$/i.exec(text) ?? [];
  if (!digits) {
    const usual = [during(1, "week"), during(1, "day"), during(1, "month"), more(1), more(10), more(100)];
    return usual.filter(({ label }) => holds(label, text));
  }
  const amount = Number(digits);
  const meanings = {
    days: during(amount, "day"),
    weeks: during(amount, "week"),
    months: during(amount, "month"),
    times: more(amount),
  };
  return Object.entries(meanings).flatMap(([unit, offer]) =>
    unit.startsWith(word.toLowerCase()) ? [offer] : [],
  );
}

export function reasonOffers(text: string): Offer<string>[] {
  const usual = REASONS.filter((reason) => holds(reason, text)).map((reason) => ({
    label: reason,
    answer: reason,
  }));
  const own = text && !usual.some(({ label }) => label === text);
  return own ? [...usual, { label: text, note: "Your own reason", answer: text }] : usual;
}

/** `people` begins with the reader. */
export function assigneeOffers(text: string, people: string[]): Offer<string | null>[] {
  const isTyped = ({ label }: { label: string }): boolean => label.toLowerCase() === text.toLowerCase();
  const begins = (label: string): boolean => label.toLowerCase().startsWith(text.toLowerCase());
  // Enter takes the first, so a name must not be taken for another that merely holds its letters.
  const known = [
    ...people.map((name, at) => ({ label: name, note: at === 0 ? "You" : undefined, answer: name })),
    { label: "Nobody", answer: null },
  ]
    .filter(({ label }) => [label, ...label.split(/[\s.@_-]+/)].some(begins))
    .sort(
      (a, b) => Number(isTyped(b)) - Number(isTyped(a)) || Number(begins(b.label)) - Number(begins(a.label)),
    );
  // A team assigns only to its members, none of whom may bear the owner's name.
  if (people[0] !== OWNER.name) return known;
  const own = text && !known.some(isTyped);
  return own ? [...known, { label: text, note: "Someone else", answer: text }] : known;
}
