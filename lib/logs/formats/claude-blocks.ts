import type { JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import { contentText } from "../values.ts";

const NEVER_RAN =
  /^(?:<tool_use_error>|Error: )?(?:The user doesn't want to (?:proceed|take)|\[Request interrupted|Interrupted by user|User rejected|Sibling tool call errored|Cancelled: parallel tool call|Tool use was (?:rejected|interrupted))/;
const EXIT_HEADER = /^(?:Error: )?Exit code (-?\d{1,10})(?:\r?\n|$)/;
const TOO_LARGE =
  /^(?:<persisted-output>\s*Output too large \(([\d.]{1,9}) ?([KM])B\)|Error: result \(([\d,]{1,15}) characters\))/;

/** Some versions print a command's error twice. */
function once(text: string): string {
  const trimmed = text.trim();
  const half = trimmed.slice(0, trimmed.length >> 1).trimEnd();
  const rest = trimmed.slice(half.length);
  return half.length >= 10 && rest.startsWith("\n") && rest.trimStart() === half ? half : text;
}

/** The size of an output that was saved to a file in place of being shown. */
function savedSize(text: string): number | undefined {
  const [, amount, unit, characters] = TOO_LARGE.exec(text) ?? [];
  if (characters) return Number(characters.replaceAll(",", ""));
  return amount ? Number(amount) * (unit === "K" ? 1024 : 1024 * 1024) : undefined;
}

/** Reads an Anthropic `tool_result` block, with what Claude Code writes into it. */
export function toolResultOf(block: JsonObject, time: number | null): Result {
  const text = contentText(block.content);
  if (block.is_error !== true) return { status: "ok", output: text, size: savedSize(text), time };
  const header = EXIT_HEADER.exec(text);
  const output = once(text.slice(header?.[0].length ?? 0));
  return {
    status: NEVER_RAN.test(output) ? "cancelled" : "failed",
    output,
    exitCode: header && Number(header[1]),
    time,
  };
}
