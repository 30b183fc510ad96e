import { type ErrorCode, isSanchoError } from "../errors.ts";
import { log } from "../log.ts";
import { explainFailure } from "../services/failures.ts";

const STATUS: Record<ErrorCode, number> = {
  usage: 400,
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

const USUAL_WAIT_SECONDS = 5;

interface Failure {
  status: number;
  code: string;
  message: string;
  headers: Record<string, string>;
}

export function describeFailure(thrown: unknown): Failure {
  const error = explainFailure(thrown);
  if (isSanchoError(error)) {
    const { code, message, retryAfter = USUAL_WAIT_SECONDS } = error;
    const passing = code === "rate_limited" || code === "unavailable";
    return {
      status: STATUS[code],
      code,
      message,
      headers: passing ? { "retry-after": String(retryAfter) } : {},
    };
  }
  log.error("A request failed", error);
  return {
    status: 500,
    code: "internal",
    message: "Sancho hit a fault of its own; the server's log has the details.",
    headers: {},
  };
}

/** The API's one error shape. */
export function errorResponse(error: unknown): Response {
  const { status, code, message, headers } = describeFailure(error);
  return Response.json({ error: { code, message } }, { status, headers });
}
