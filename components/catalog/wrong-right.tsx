import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Kind } from "@/lib/diagnose/mistake.ts";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";
import { KIND_LABELS } from "../ui/words.ts";

export interface PatternName {
  tool: string;
  kind: Kind;
  command: string;
  param: string;
  token: string | null;
  replacement: string | null;
}

/** Kinds whose token is not itself the wrong word, so the title must say what is wrong with it. */
const SPELLED_OUT: Kind[] = ["missing_required", "wrong_type", "unexpected_argument", "escaping", "other"];
const LONGEST = 48;

export const shorten = (text: string): string =>
  text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;

/** A pattern in one line: where, the wrong spelling, and the right one. */
export function WrongRight({ pattern }: { pattern: PatternName }): ReactNode {
  const { tool, command, kind, param, token, replacement } = pattern;
  const wrong = token || param;
  const place = [tool, command, param !== wrong && !param.startsWith("#") && param].filter(Boolean).join(" ");
  return (
    <>
      <span className="font-mono text-[0.925em]">{plainText(place)}</span>{" "}
      {wrong && <Code tone="bad">{shorten(wrong)}</Code>}{" "}
      {replacement && replacement !== wrong && kind !== "wrong_type" && (
        <>
          <ArrowRight
            className="inline size-3 text-muted"
            role="img"
            aria-label="should be"
            aria-hidden={false}
          />{" "}
          <Code tone="good">{shorten(replacement)}</Code>{" "}
        </>
      )}
      {(SPELLED_OUT.includes(kind) || !wrong) && kind !== "other" && (
        <span className="font-normal text-muted text-xs">{KIND_LABELS[kind].toLowerCase()}</span>
      )}
    </>
  );
}
