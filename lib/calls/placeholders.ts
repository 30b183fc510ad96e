/** What stands in for a secret. The digest keeps equal secrets equal, so that retries still pair. */
export const redactedMark = (digest: string): string => `REDACTED_${digest}`;

/** What stands in for the part of a long text that was not kept. */
export const cutMark = (characters: number): string => `…[cut ${characters}]…`;

/** No rule may be proposed from such text: it is not what the caller wrote. */
export function isRedactedOrCut(text: string): boolean {
  return text.includes("REDACTED") || text.includes("…[cut ");
}
