export type ErrorCode =
  | "usage"
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "too_large"
  | "rate_limited"
  | "unavailable";

/** A failure whose message is one clear sentence for the user. Anything else thrown is a bug. */
export class SanchoError extends Error {
  override readonly name = "SanchoError";
  readonly code: ErrorCode;
  /** Seconds until trying again can succeed, where that is known. */
  readonly retryAfter: number | undefined;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { retryAfter?: number }) {
    super(message, options);
    this.code = code;
    this.retryAfter = options?.retryAfter;
  }
}

/** By name, since the dashboard and the command line each bundle their own copy of the class. */
export function isSanchoError(error: unknown): error is SanchoError {
  return error instanceof Error && error.name === "SanchoError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const NO_WORKER =
  "No worker is running, so diagnosis is waiting. Start `sancho worker`, or serve without --no-worker.";
