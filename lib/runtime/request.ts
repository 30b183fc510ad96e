import { canonicalJson, isObject } from "../calls/json.ts";
import type { HttpParts } from "../calls/requests/http.ts";
import { isExact, type Request } from "../calls/requests/request.ts";
import { httpOperation, rebuild } from "./http.ts";
import { settleOperation } from "./operation.ts";
import { findTool, type ToolRules } from "./rulebook.ts";
import { type Run, record } from "./run.ts";
import { type Written, writeRequest } from "./serialize/request.ts";
import type { Word } from "./serialize/words.ts";

/** The tool that goes by the host's name, unless it is called in some other way than by routes. */
export function serverOf({ book, environment }: Run, { host }: Request): ToolRules | undefined {
  const tool = findTool(book, host, environment);
  return tool?.contract?.form === "argv" || tool?.contract?.form === "graphql" ? undefined : tool;
}

const sent = ({ method, path, query, body }: HttpParts): string =>
  canonicalJson([method, path, [...query].sort(), body]);

/**
 * Applies a server's rules to the request that a command makes. `write` puts the corrected command in its
 * place and reads it again: a correction stands only if that request is the one that the rules meant.
 */
export function mendRequest<Result>(
  run: Run,
  words: readonly Word[],
  request: Request | null,
  write: (written: Written) => [Result, Request | null],
): Result | null {
  const tool = request && !request.blind && run.refusal === null ? serverOf(run, request) : undefined;
  if (!request || !tool) return null;
  const [steps, notes] = [run.steps.length, run.notes.length];
  const start = httpOperation(request, tool.contract);
  const { name, input } = settleOperation(run, tool, start, () => null);
  // A refusal may be about a value that only the shell knows.
  if (run.refusal === null ? name === start.name && input === start.input : isExact(request)) return null;
  const parts =
    run.refusal === null && isObject(input) ? rebuild(request, name, input, tool.contract) : request;
  if (sent(parts) !== sent(request)) {
    const [result, again] = write(writeRequest(words, request, parts));
    const known = (one: Request): string => canonicalJson([one.host, one.blind, one.unread]);
    if (again && sent(again) === sent(parts) && known(again) === known(request)) return result;
  }
  [run.steps.length, run.notes.length, run.refusal] = [steps, notes, null];
  record(run, "serialize", null, "The request cannot be corrected safely here, so it is left as it is.");
  return null;
}
