import { isObject, type JsonObject } from "../../calls/json.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";
import { toolResultOf } from "./claude-blocks.ts";

const BOOKKEEPING = new Set([
  "file-history-snapshot",
  "queue-operation",
  "last-prompt",
  "permission-mode",
  "ai-title",
]);

const IN_BACKGROUND = /^Command [^\n]{0,200}background\w* (?:by user )?(?:with |\()ID/;
const BACKGROUND_END =
  /<tool-use-id>([\w-]{1,100})<\/tool-use-id>[\s\S]{0,1000}?<status>failed<\/status>\s*<summary>([^<]{0,2000})/;

/** A notification is a message, is queued or attached to one, or in stream-json is a record of its own. */
function failedTask(record: JsonObject): { id: string | null; summary: string } | null {
  if (record.subtype === "task_notification" && record.status === "failed")
    return { id: textOf(record.tool_use_id), summary: contentText(record.summary) };
  const content = objectOf(record.message).content ?? objectOf(record.attachment).prompt ?? record.content;
  const text = textOf(objectsOf(content)[0]?.text ?? content) ?? "";
  const [, id, summary = ""] = (text.startsWith("<task-notification>") && BACKGROUND_END.exec(text)) || [];
  return id ? { id, summary } : null;
}

/** Transcripts and stream-json hold the same messages, under keys that are spelled differently. */
function openClaude(ledger: Ledger): Reader {
  let session: string | null = null;
  let project: string | null = null;
  let harnessVersion: string | null = null;
  let initModel: string | null = null;
  /** The keys of commands that were left running, by id. */
  const background = new Map<string, string>();

  function readResult(block: JsonObject, time: number | null): void {
    const id = textOf(block.tool_use_id);
    const result = toolResultOf(block, time);
    const key = ledger.result(id, result, true);
    if (id && key && IN_BACKGROUND.test(result.output)) background.set(id, key);
  }

  function readMessage(record: JsonObject, agent: string | null, outerTime: number | null): void {
    const message = objectOf(record.message);
    const batch = textOf(message.id);
    const model = message.model === "<synthetic>" ? null : (textOf(message.model) ?? initModel);
    ledger.tokens(batch, numberOf(objectOf(message.usage).output_tokens));
    for (const block of objectsOf(message.content)) {
      if (block.type !== "tool_use" && block.type !== "tool_result") continue;
      const time = timeOf(record.timestamp) ?? outerTime;
      if (block.type === "tool_result") {
        readResult(block, time);
        continue;
      }
      session ??= derivedSession(block);
      ledger.call({
        id: textOf(block.id),
        name: textOf(block.name),
        input: block.input ?? {},
        session,
        agent,
        batch,
        time,
        harness: "claude-code",
        harnessVersion,
        model,
        project,
      });
    }
  }

  /** A background command's failure comes later, as a notification that names the call. */
  function readNotification(record: JsonObject): void {
    const { id, summary } = failedTask(record) ?? {};
    const key = background.get(id ?? "");
    if (!key || summary === undefined) return;
    const exitCode = numberOf(/exit code (\d{1,3})/.exec(summary)?.[1]);
    ledger.amend(key, { status: "failed", output: summary, exitCode, time: timeOf(record.timestamp) });
  }

  return {
    read(record: JsonObject): void {
      session = textOf(record.sessionId ?? record.session_id) ?? session;
      project = textOf(record.cwd) ?? project;
      harnessVersion = textOf(record.version ?? record.claude_code_version) ?? harnessVersion;
      if (record.subtype === "init") initModel = textOf(record.model);
      const data = objectOf(record.data);
      if (record.type === "progress" && isObject(data.message)) {
        readMessage(data.message, textOf(data.agentId ?? record.parentToolUseID), timeOf(record.timestamp));
      } else if (record.type === "assistant" || record.type === "user") {
        const sidechain = record.isSidechain === true ? "sidechain" : null;
        readMessage(record, textOf(record.agentId ?? record.parent_tool_use_id) ?? sidechain, null);
      }
      if (background.size > 0) readNotification(record);
    },
  };
}

const MARKS = ["tool_use", '"assistant"', '"init"', "<task-notification>"].map((mark) => Buffer.from(mark));
const ignores = (line: Buffer): boolean => !MARKS.some((mark) => line.includes(mark));
const isMessage = (record: JsonObject): boolean =>
  (record.type === "assistant" || record.type === "user") && isObject(record.message);

export const claudeStreamJson: Format = {
  name: "claude-stream-json",
  detect: (record) =>
    "session_id" in record && (isMessage(record) || (record.type === "system" && "subtype" in record)),
  ignores,
  open: openClaude,
};

export const claudeCode: Format = {
  name: "claude-code",
  detect: (record) =>
    isMessage(record) ||
    (typeof record.type === "string" &&
      ("parentUuid" in record || "leafUuid" in record || BOOKKEEPING.has(record.type))),
  ignores,
  open: openClaude,
};
