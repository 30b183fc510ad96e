import type { ReactNode } from "react";
import { isSanchoError, messageOf } from "@/lib/errors.ts";
import { Notice } from "./notice.tsx";

const codeOf = (error: unknown): string => (isSanchoError(error) ? error.code : "");

/** The same request can work later. */
export const isPassing = (error: unknown): boolean =>
  ["unavailable", "unauthenticated", "rate_limited"].includes(codeOf(error));

/** The page may show what is no longer so. */
export const isStale = (error: unknown): boolean => ["conflict", "not_found"].includes(codeOf(error));

export function Reason({ error }: { error: unknown }): ReactNode {
  if (codeOf(error) !== "unauthenticated") return messageOf(error);
  return (
    <>
      Your sign-in has expired.{" "}
      <a href="/sign-in" target="_blank" rel="noopener" className="underline">
        Sign in again in another tab
      </a>
      , and come back to this one.
    </>
  );
}

/** Why a form was not saved; nothing, if `error` is null. */
export function Failure({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="bad">
      <Reason error={error} /> {isPassing(error) && "What you typed is still here, so you can try again."}
    </Notice>
  );
}
