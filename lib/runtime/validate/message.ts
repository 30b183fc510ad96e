import { byLikeness, nearest } from "../nearest.ts";
import { show } from "../violations/violation.ts";

export interface Objection {
  /** Sentences: what is wrong, and what to do instead. */
  reason: string;
  /** The name or value at fault. */
  wrong?: string;
  choices?: readonly string[];
  /** The whole call with a choice in place of what is wrong. */
  rightCall?(choice: string): string | null;
}

const MAX_CHOICES = 6;

const sentence = (text: string): string => (/[.!?]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);

/** Short, with the nearest few choices, and the right call where one choice stands out. */
export function rejectionMessage({ reason, wrong = "", choices = [], rightCall }: Objection): string {
  const others = choices.filter((choice) => choice !== wrong);
  if (others.length === 0) return reason.trim();
  const listed = others.length > MAX_CHOICES ? byLikeness(wrong, others).slice(0, MAX_CHOICES) : others;
  const more = others.length > listed.length ? ` and ${others.length - listed.length} more` : "";
  const near = nearest(wrong, others, 2);
  const sameLetters = near.find((choice) => choice.toLowerCase() === wrong.toLowerCase());
  const best = sameLetters ?? (near.length === 1 ? near[0] : undefined);
  const call = best === undefined ? null : rightCall?.(best);
  return `${sentence(reason)} Valid choices: ${listed.map(show).join(", ")}${more}.${call ? ` Try: ${call}` : ""}`;
}
