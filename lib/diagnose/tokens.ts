import type { Call } from "../calls/call.ts";

/** The usual rule of thumb for English and code. */
const CHARACTERS_PER_TOKEN = 4;

export function estimateTokens(characters: number): number {
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}
/** What reading a call's output cost the model: none of what the harness cut. */
export const outputTokens = ({ outputSize, outputCut }: Call): number =>
  estimateTokens(outputSize - (outputCut ?? 0));
