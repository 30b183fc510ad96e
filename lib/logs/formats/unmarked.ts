import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import { contentText, numberOf, objectOf } from "../values.ts";

const FAILURE =
  /^\s{0,8}(?:\[?error\b|exception\b|traceback \(most|mcp error|(?:input )?validation ?error|an error occurred|failed to |unknown tool|invalid (?:arguments|parameters|input)|tool \S{1,200} (?:not found|does not exist)|tool call timed out|\d+ validation errors? for|\w{1,40}(?:error|exception):)/i;
const RETURN_CODE = /^<returncode>(-?\d{1,10})<\/returncode>\s*/;
const PYTHON_RESULT = /^meta=\w+ content=\[/;
const PYTHON_ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const MAX_WRAPPERS = 4;

const PYTHON_TOKEN = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|True|False|None/g;

const unescaped = (text: string): string =>
  text.replace(/\\([ntr\\'"])/g, (_, letter: string) => PYTHON_ESCAPES[letter] ?? letter);

/** The value of a Python `repr` that holds only what JSON can. */
export const parsePython = (repr: string): Json | undefined =>
  parseJson(
    repr.replace(PYTHON_TOKEN, (token, single?: string, double?: string) => {
      const text = single ?? double;
      return text === undefined
        ? token.toLowerCase().replace("none", "null")
        : JSON.stringify(unescaped(text));
    }),
  );

/** The texts in the `repr` of a Python MCP result. */
function pythonTexts(repr: string): string {
  const texts = repr.split("TextContent(type='text', text=").slice(1);
  return unescaped(texts.map((text) => text.slice(1, text.lastIndexOf(", annotations=") - 1)).join("\n"));
}

/** A format's own mark of failure overrules what the text suggests. */
export const failedIf = (marked: unknown, result: Result): Result =>
  marked ? { ...result, status: "failed" } : result;

function readWrapper(body: JsonObject, text: string, depth: number): Result {
  const exitCode = numberOf(
    body.exit_code ?? body.exitCode ?? body.returncode ?? objectOf(body.metadata).exit_code,
  );
  const hasError = isObject(body.error) ? Object.keys(body.error).length > 0 : Boolean(body.error);
  const flagged =
    body.isError === true || body.is_error === true || body.success === false || body.status === "error";
  const failed = flagged || hasError || Boolean(exitCode);
  const only =
    Object.keys(body).length === 1 ? (body.output ?? body.result ?? body.error ?? body.text) : undefined;
  const inner = Array.isArray(body.content) || body.type === "text" ? (body.content ?? body.text) : only;
  if (inner !== undefined && depth < MAX_WRAPPERS) return failedIf(failed, unmarkedResult(inner, depth + 1));
  const streams = [body.output, body.stdout, body.stderr, body.error].map(contentText).filter(Boolean);
  return {
    status: failed ? "failed" : "ok",
    output: exitCode === null ? text : streams.join("\n"),
    exitCode,
  };
}

/** The outcome of a result that has no field for it, by the conventions that frameworks follow. */
export function unmarkedResult(content: Json | undefined, depth = 0): Result {
  const text = contentText(content);
  if (depth < MAX_WRAPPERS && PYTHON_RESULT.test(text))
    return failedIf(text.endsWith("isError=True"), unmarkedResult(pythonTexts(text), depth + 1));
  const body = text.startsWith("{") ? parseJson(text) : undefined;
  if (isObject(body)) return readWrapper(body, text, depth);
  const [header, code] = RETURN_CODE.exec(text) ?? [];
  if (!header) return { status: FAILURE.test(text) ? "failed" : "ok", output: text };
  const output = text.slice(header.length).replace(/^<output>\n?|<\/output>$/g, "");
  return { status: code === "0" ? "ok" : "failed", output, exitCode: Number(code) };
}
