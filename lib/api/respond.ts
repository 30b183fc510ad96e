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

export function describeFailure(thrown: unknown): { status: number; code: string; message: string } {
  const error = explainFailure(thrown);
  if (isSanchoError(error)) return { status: STATUS[error.code], code: error.code, message: error.message };
  log.error("A request failed", error);
  return {
    status: 500,
    code: "internal",
    message: "Sancho hit a fault of its own; the server's log has the details.",
  };
}

export function retryHeaders(status: number): Record<string, string> {
  return status === 429 || status === 503 ? { "retry-after": "5" } : {};
}

/** The API's one error shape. */
export function errorResponse(error: unknown): Response {
  const { status, code, message } = describeFailure(error);
  return Response.json({ error: { code, message } }, { status, headers: retryHeaders(status) });
}
