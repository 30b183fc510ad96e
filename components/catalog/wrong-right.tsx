import type { ReactNode } from "react";
import { type PatternName, type TitlePart, titleParts } from "@/lib/diagnose/title.ts";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";

function show(part: TitlePart, at: number): ReactNode {
  if (typeof part === "string") return part;
  return part.role === "place" ? (
    <span key={at} className="font-mono text-[0.925em]">
      {plainText(part.name)}
    </span>
  ) : (
    <Code key={at} tone={part.role === "wrong" ? "bad" : "good"}>
      {part.name}
    </Code>
  );
}

/** A pattern's title, with the wrong spelling and the right one marked. */
export function WrongRight({ pattern }: { pattern: PatternName }): ReactNode {
  return titleParts(pattern).map(show);
}
