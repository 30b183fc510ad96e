import { type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import type { Format } from "../format.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf } from "../values.ts";
import { type Called, conversationFormat, type Turn } from "./conversation.ts";
import { openaiChat } from "./openai-chat.ts";
import { failedIf } from "./unmarked.ts";

const XML_TOOL =
  /<(execute_command|read_file|write_to_file|replace_in_file|apply_patch|search_files|list_files|list_code_definition_names|browser_action|use_mcp_tool|access_mcp_resource|web_fetch|web_search)>/;
/** These carry the model's words to the user, which are not stored. */
const TALK =
  /^(?:attempt_completion|ask_(?:followup_)?question|(?:plan|act)_mode_respond|new_task|condense|summarize_task)$/;
const HEADER = /^\[(\w{1,60})(?:\]| [\s\S]*?\]) Result:(?:\n|$)/;
const COMMAND_END =
  /^Command (?:executed(?: successfully \(exit code (0)\))?|failed with exit code (-?\d{1,10})|(terminated by signal \w+))\.\s*(?:Output:\n)?/;
const TOOL_ERROR =
  /^(?:The tool execution failed with the following error:\n<error>\n|Error:\n|(?=Error executing ))/;
const NEVER_RAN =
  /^(?:The user denied this operation|Command cancelled|Skipping tool|Tool (?:\[\w+\] )?was (?:not executed|interrupted))/;

const blocksOf = ({ content }: JsonObject): JsonObject[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : objectsOf(content);

/** Models without native tool use write one call to a reply, as tags whose text is not escaped. */
function xmlCall(text: string): Called[] {
  const [tag, name] = XML_TOOL.exec(text) ?? [];
  const end = tag ? text.indexOf(`</${name}>`, text.indexOf(tag)) : -1;
  if (!tag || !name || end < 0) return [];
  const body = text.slice(text.indexOf(tag) + tag.length, end);
  const input: JsonObject = {};
  const opener = /<(\w{1,40})>/g;
  for (let found = opener.exec(body); found?.[1]; found = opener.exec(body)) {
    const close = body.lastIndexOf(`</${found[1]}>`);
    if (close < opener.lastIndex) break;
    input[found[1]] = body.slice(opener.lastIndex, close).trim();
    opener.lastIndex = close;
  }
  return [{ id: null, name, input }];
}

function nativeCall({ id, name: given, input = {} }: JsonObject): Called {
  const name = textOf(given) ?? "";
  // The editor puts a random key of the server before `0mcp0`; the CLI its name before `__`.
  const full = name.includes("0mcp0") ? name.replace(/^.*?0mcp0/, "mcp__mcp__") : name;
  // With the fields that the Anthropic reader gives, so that a file which it once read keeps its keys.
  return { id: textOf(id), server: null, name: /^(?!mcp__).+__/.test(full) ? `mcp__${full}` : full, input };
}

/** The CLI's tools take several operations, and give an outcome for each. */
function operationsResult(content: Json | undefined): Result | null {
  const listed = typeof content === "string" && content.startsWith("[{") ? parseJson(content) : content;
  const operations = objectsOf(listed).filter((each) => "query" in each && "success" in each);
  if (operations.length === 0) return null;
  const texts = operations.flatMap(({ result, error }) => [result, error].map(contentText).filter(Boolean));
  const failed = operations.some(({ success }) => success === false);
  return { status: failed ? "failed" : "ok", output: texts.join("\n") };
}

function resultOf(headed: string): Result {
  const text = headed.replace(HEADER, "");
  if (NEVER_RAN.test(text)) return { status: "cancelled", output: text };
  if (TOOL_ERROR.test(text))
    return { status: "failed", output: text.replace(TOOL_ERROR, "").replace(/\n<\/error>$/, "") };
  const [header = "", zero, code, signal] = COMMAND_END.exec(text) ?? [];
  const output = signal ? text : text.slice(header.length);
  return { status: code || signal ? "failed" : "ok", output, exitCode: numberOf(zero ?? code) };
}

function turnOf(message: JsonObject, asked: readonly Called[]): Turn {
  const blocks = blocksOf(message);
  if (message.role === "assistant") {
    const native = blocks.filter(({ type }) => type === "tool_use").map(nativeCall);
    const calls = native.length > 0 ? native : xmlCall(blocks.map(({ text }) => textOf(text)).join("\n"));
    return {
      calls: calls.filter(({ name }) => !TALK.test(name ?? "")),
      results: [],
      isTalk: native.length > 0,
    };
  }
  const waiting = [...asked];
  const results = blocks.flatMap((block, at): Turn["results"] => {
    if (block.type === "tool_result") {
      const result = operationsResult(block.content) ?? resultOf(contentText(block.content));
      const failed = block.is_error === true && result.status === "ok";
      return [[textOf(block.tool_use_id), failedIf(failed, result)]];
    }
    const text = textOf(block.text) ?? "";
    const [header, tool] = HEADER.exec(text) ?? [];
    const called = (name: string | null): boolean =>
      name === tool || (tool === "use_mcp_tool" && Boolean(name?.startsWith("mcp__")));
    const index = header ? waiting.findIndex(({ name }) => called(name)) : -1;
    if (index < 0) return [];
    // Older versions put the header in a block of its own.
    const body = text === header ? contentText(blocks[at + 1]?.text) : text;
    return [
      [waiting.splice(index, 1)[0]?.id ?? null, resultOf(body.split("<environment_details>")[0] ?? "")],
    ];
  });
  return { calls: [], results };
}

function isClines(message: JsonObject): boolean {
  const blocks = blocksOf(message);
  const text = message.role === "user" ? blocks.map((block) => textOf(block.text)).join("\n") : "";
  return (
    (text.startsWith("<task>") && text.includes("<environment_details>")) ||
    XML_TOOL.test(`<${HEADER.exec(text)?.[1]}>`) ||
    blocks.some(({ name, input }) => name === "execute_command" && "requires_approval" in objectOf(input))
  );
}

const format = conversationFormat("cline", turnOf, { harness: "cline", shows: isClines });

export const cline: Format = {
  ...format,
  detect: (record) =>
    ("sessionId" in record && "updated_at" in record && "agent" in record && "messages" in record) ||
    (format.detect(record) && !openaiChat.detect(record)),
};
