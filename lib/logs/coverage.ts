import type { Call } from "../calls/call.ts";
import { isObject, type Json, type JsonObject } from "../calls/json.ts";

const RECENT_IDS = 2000;
const DEEPEST = 6;

/** The shapes that calls have in any format: a name with arguments, or a command with its outcome. */
function looksLikeCall(value: JsonObject): boolean {
  // A harness logs the hooks that it runs as well.
  if ("hookName" in value) return false;
  if (value.command && (value.exit_code ?? value.exitCode ?? value.returncode) !== undefined) return true;
  const name = value.name ?? value.tool ?? value.toolName ?? value.tool_name ?? value.function_name;
  const input = value.arguments ?? value.args ?? value.input ?? value.tool_input;
  return typeof name === "string" && input !== undefined;
}

const idOf = (value: JsonObject): Json | undefined =>
  value.call_id ?? value.toolCallId ?? value.tool_call_id ?? value.tool_use_id ?? value.toolUseId ?? value.id;

/** Notices when a reader understood only part of a file, since a half-read log looks like a healthy one. */
export class Coverage {
  /** Rises whenever a reader finds a call or a result. */
  found = 0;
  private calls = 0;
  private unanswered = 0;
  private unansweredReplies = 0;
  private lastReply: string | null = null;
  private passed = 0;
  // Logs repeat a call in other records, before it and after it, so ids are held for a while.
  private readonly suspects = new Set<string>();
  private ids = new Set<string>();
  private olderIds = new Set<string>();

  /** The record that is being read needs no search for calls. */
  understood(): void {
    this.found++;
  }

  saw(id: string | null): void {
    this.found++;
    if (id === null) return;
    if (this.ids.size >= RECENT_IDS) [this.olderIds, this.ids] = [this.ids, new Set()];
    this.ids.add(id);
    if (this.suspects.size > 0 && this.suspects.delete(id)) this.passed--;
  }

  /** Looks for calls in a record or message in which the reader found none. */
  passOver(value: Json | undefined, outerId?: Json, depth = 0): void {
    if (typeof value !== "object" || depth > DEEPEST) return;
    if (Array.isArray(value)) for (const item of value) this.passOver(item, outerId, depth + 1);
    if (!isObject(value)) return;
    const id = idOf(value) ?? outerId;
    if (looksLikeCall(value)) this.suspect(typeof id === "string" ? id : null);
    else for (const key in value) this.passOver(value[key], id, depth + 1);
  }

  count({ status, batch }: Call): void {
    this.calls++;
    if (status !== "unknown") return;
    this.unanswered++;
    if (batch === null || batch !== this.lastReply) this.unansweredReplies++;
    this.lastReply = batch;
  }

  /** A copy that has counted these too. */
  with(calls: Call[]): Coverage {
    const copy = Object.assign(new Coverage(), this);
    for (const call of calls) copy.count(call);
    return copy;
  }

  warnings(format: { name: string; repeatsCalls?: boolean }): string[] {
    const { calls, unanswered, passed } = this;
    const warnings: string[] = [];
    // The calls of one reply may simply be running still.
    if (this.unansweredReplies > 1 && unanswered >= calls / (unanswered >= 10 ? 5 : 2)) {
      warnings.push(
        `No result was found for ${unanswered} of its ${calls} calls, read as ${format.name}, so their mistakes cannot be seen.`,
      );
    }
    if (passed > 0 && (calls === 0 || !format.repeatsCalls)) {
      const records =
        passed === 1 ? "1 record that looks like a call was" : `${passed} records that look like calls were`;
      warnings.push(
        `${records} passed over: the file was read as ${format.name}, whose calls have another shape.`,
      );
    }
    return warnings;
  }

  private suspect(id: string | null): void {
    if (id !== null && (this.ids.has(id) || this.olderIds.has(id) || this.suspects.has(id))) return;
    if (id !== null && this.suspects.size < RECENT_IDS) this.suspects.add(id);
    this.passed++;
  }
}
