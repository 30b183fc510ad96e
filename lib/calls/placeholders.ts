/** What stands in for a secret. The digest keeps equal secrets equal, so that retries still pair. */
export const redactedMark = (digest: string): string => `REDACTED_${digest}`;

/** The pattern of such a mark: a term's has eight digits, and a secret's twelve, which depend on a key. */
export const MARK = "REDACTED_[0-9a-f]{8}(?:[0-9a-f]{4})?";
const KEYED_MARKS = /REDACTED_[0-9a-f]{12}/g;

/** Stands for any secret. */
export const BLANK_MARK = redactedMark("0".repeat(12));

/** A secret's mark begins with four digits that name the key. */
export const keyOfMark = (mark: string): string => mark.slice(0, -8);

export const keyedMarksIn = (text: string): string[] =>
  text.includes("REDACTED_") ? (text.match(KEYED_MARKS) ?? []) : [];

/** The text as it is under every key. Whatever is compared or serves as an identity goes through this. */
export const withoutDigests = (text: string): string =>
  text.includes("REDACTED_") ? text.replace(KEYED_MARKS, BLANK_MARK) : text;

/** What stands in for the part of a long text that was not kept. */
export const cutMark = (characters: number): string => `…[cut ${characters}]…`;

/** No rule may be proposed from such text: it is not what the caller wrote. */
export function isRedactedOrCut(text: string): boolean {
  return text.includes("REDACTED") || text.includes("…[cut ");
}
