import type { Call } from "../calls/call.ts";
import { isObject, type JsonObject } from "../calls/json.ts";
import { SanchoError } from "../errors.ts";
import { textOf } from "../text.ts";
import type { ToolSchema } from "./events.ts";
import { reasonFor } from "./file-reader.ts";
import { readEvents } from "./formats/otlp/events.ts";
import { decodeMessage, encodeMessage } from "./formats/otlp/protobuf.ts";
import { SpanReader } from "./formats/otlp/spans.ts";
import { Ledger } from "./ledger.ts";
import { TOO_DEEP } from "./limits.ts";
import { isTooDeep } from "./source/records.ts";

export type OtlpSignal = "traces" | "logs";
export type OtlpEncoding = "json" | "protobuf";

export interface OtlpRead {
  calls: Call[];
  schemas: ToolSchema[];
  /** Tool spans or events that could not be used. Those about anything else are accepted and dropped. */
  rejected: number;
  reason: string | null;
}

function decode(signal: OtlpSignal, body: Uint8Array, encoding: OtlpEncoding): unknown {
  if (encoding === "json" && isTooDeep(Buffer.from(body))) throw new SanchoError("invalid", TOO_DEEP);
  try {
    return encoding === "json" ? JSON.parse(textOf(body)) : decodeMessage(signal, body);
  } catch {
    return null;
  }
}

function readSpans(ledger: Ledger, request: JsonObject): number {
  const spans = new SpanReader(ledger);
  spans.read(request);
  spans.end();
  return spans.rejected;
}

/** Reads the body of an OTLP/HTTP request, after any gzip is undone. */
export function readOtlp(
  signal: OtlpSignal,
  body: Uint8Array,
  encoding: OtlpEncoding,
  options: { terms?: string[] } = {},
): OtlpRead {
  const request = decode(signal, body, encoding);
  if (!isObject(request))
    throw new SanchoError("invalid", `The body is not an OTLP ${signal} request in ${encoding}.`);
  const ledger = new Ledger(options.terms);
  try {
    const rejected = signal === "traces" ? readSpans(ledger, request) : readEvents(ledger, request);
    return {
      ...ledger.take(true),
      rejected,
      reason: rejected > 0 ? "A tool call must name its tool." : null,
    };
  } catch (error) {
    throw new SanchoError("invalid", reasonFor(error), { cause: error });
  }
}

const jsonBytes = (value: object): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

/** The body of a 200: empty on full success, else `partialSuccess`. */
export function encodeOtlpResponse(
  signal: OtlpSignal,
  encoding: OtlpEncoding,
  { rejected, reason }: Pick<OtlpRead, "rejected" | "reason">,
): Uint8Array {
  const count =
    encoding === "protobuf" ? "rejected" : signal === "traces" ? "rejectedSpans" : "rejectedLogRecords";
  const response = rejected > 0 ? { partialSuccess: { [count]: rejected, errorMessage: reason ?? "" } } : {};
  return encoding === "json" ? jsonBytes(response) : encodeMessage("Response", response);
}

/** The body of a failure: a `Status` message. OTLP leaves its code unused. */
export function encodeOtlpStatus(encoding: OtlpEncoding, message: string): Uint8Array {
  return encoding === "json" ? jsonBytes({ message }) : encodeMessage("Status", { message });
}
