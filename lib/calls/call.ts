import type { Fields } from "./fields.ts";
import type { Json } from "./json.ts";

export const CALL_STATUSES = ["ok", "failed", "cancelled", "unknown"] as const;
export type CallStatus = (typeof CALL_STATUSES)[number];

/** One tool call with its result, redacted and cut to what diagnosis needs. */
export interface Call {
  /** Sancho's own key, the same by whichever file or road the call arrives. */
  key: string;
  /** Set by a reader that made the key from ids alone, so that it tells nothing of a secret. It is not stored. */
  keyHoldsNoText?: boolean;
  /** The log's own id. */
  id: string | null;
  session: string;
  /** The subagent that made the call. Retries are sought within one agent. */
  agent: string | null;
  /** Order of issue within its file; it breaks ties of `time`, and stands in where there is none. */
  position: number;
  /** Shared by calls issued together, before any of their results was seen. */
  batch: string | null;
  /** Epoch milliseconds. */
  time: number | null;
  harness: string;
  harnessVersion: string | null;
  model: string | null;
  project: string | null;
  /** The project's repository, as `host/owner/name`, where the log tells its git remote. */
  remote?: string | null;
  /** The server that holds `name`; null for a harness's built-ins. */
  server: string | null;
  /** The tool's name as called (`Bash`, `list_issues`), with routers unwrapped. */
  name: string | null;
  /** Shell lines: one for a shell call, several for a script, none for JSON input. */
  commands: string[];
  /** JSON input; the raw text where it was no valid JSON; null for a shell call. */
  input: Json;
  status: CallStatus;
  exitCode: number | null;
  output: string;
  /** Characters in the output before it was cut. */
  outputSize: number;
  /** Of those, the characters that the harness kept from the model. */
  outputCut?: number | null;
  /** For a server's large JSON result. */
  fields?: Fields | null;
  durationMs: number | null;
  /** Output tokens that the model spent on this call, where logged. */
  tokens: number | null;
  /** The release that handled the call, where the log shows it. */
  release: number | null;
  /** The id of the runtime's decision on the call, where the log shows it. */
  decision: string | null;
}

/** The order in which an agent issued its calls. */
export function compareCalls<C extends Pick<Call, "time" | "position" | "key">>(a: C, b: C): number {
  return (a.time ?? 0) - (b.time ?? 0) || a.position - b.position || (a.key < b.key ? -1 : 1);
}
