import {
  encodeOtlpResponse,
  encodeOtlpStatus,
  type OtlpEncoding,
  type OtlpSignal,
  readOtlp,
} from "../logs/otlp.ts";
import { authorise, type Context } from "../services/context.ts";
import { storeLive } from "../services/imports/live.ts";
import { readSettings } from "../services/settings/settings.ts";
import { readBody } from "./body.ts";
import { describeFailure } from "./respond.ts";

const CONTENT_TYPES: Record<OtlpEncoding, string> = {
  json: "application/json",
  protobuf: "application/x-protobuf",
};

export async function receiveOtlp(
  request: Request,
  getContext: () => Promise<Context>,
  signal: OtlpSignal,
): Promise<Response> {
  const type = request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
  const encoding = type === CONTENT_TYPES.protobuf ? "protobuf" : "json";
  const answer = (status: number, body: Uint8Array, headers: Record<string, string> = {}): Response =>
    new Response(Buffer.from(body), {
      status,
      headers: { "content-type": CONTENT_TYPES[encoding], ...headers },
    });
  try {
    const context = await getContext();
    authorise(context, "ingest");
    if (type !== CONTENT_TYPES[encoding]) {
      return answer(415, encodeOtlpStatus(encoding, "Send application/json or application/x-protobuf."));
    }
    const { redactTerms } = await readSettings(context.db);
    const read = readOtlp(signal, await readBody(request), encoding, { terms: redactTerms });
    await storeLive(context, "OpenTelemetry", read.calls, read.schemas);
    return answer(200, encodeOtlpResponse(signal, encoding, read));
  } catch (error) {
    const { status, message, headers } = describeFailure(error);
    return answer(status, encodeOtlpStatus(encoding, message), headers);
  }
}
