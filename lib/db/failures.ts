import { isSanchoError, messageOf, SanchoError } from "../errors.ts";

const LOST =
  /ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|Connection terminated|terminating connection|DatabaseNotReachable|ConnectionClosed|SocketTimeout|not queryable|Can't reach database|closed the connection|database system is (starting|shutting|in recovery|not yet)|timeout exceeded when trying to connect/;

interface Thrown {
  code?: unknown;
  originalCode?: unknown;
  cause?: Thrown;
  meta?: { driverAdapterError?: Thrown };
}

/** Postgres's class 22: a value that its type cannot hold, less division by zero, which is a bug. Prisma keeps the code in its adapter's error. */
function isDataException(error: Thrown | null | undefined): boolean {
  const adapter = error?.meta?.driverAdapterError ?? error;
  return /^22(?!012)[\dA-Z]{3}$/.test(String(adapter?.cause?.originalCode ?? error?.code));
}

/** Turns the failures that are nobody's bug into a sentence; others pass unchanged. */
export function explainFailure(error: unknown): unknown {
  if (isSanchoError(error)) return error;
  if (isDataException(error as Thrown)) {
    const message = "A value cannot be stored or looked up: it holds a NUL, or is malformed or out of range.";
    return new SanchoError("invalid", message, { cause: error });
  }
  const text = `${(error as { code?: unknown } | null)?.code} ${messageOf(error)}`;
  const unavailable = (message: string): SanchoError =>
    new SanchoError("unavailable", message, { cause: error });
  if (/No space left|ENOSPC|53100/.test(text))
    return unavailable("The database's disk is full; free some space and try again.");
  const denied = /(?:permission denied for|must be owner of) \w+ [^\s`]+/.exec(text)?.[0];
  if (denied) {
    const remedy =
      "The role in DATABASE_URL must own Sancho's tables, and to upgrade them needs CREATE on their schema";
    return unavailable(`The database refused: ${denied}. ${remedy}.`);
  }
  return LOST.test(text) ? unavailable("The database cannot be reached; try again when it is back.") : error;
}
