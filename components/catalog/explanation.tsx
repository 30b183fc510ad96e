import type { ReactNode } from "react";
import { isAbsentProgram, type PatternName, shorten } from "@/lib/diagnose/title.ts";
import { Code } from "../ui/code.tsx";

/** A pattern as a sentence, for someone who has not seen the call. */
export function Explanation({ pattern }: { pattern: PatternName }): ReactNode {
  const { tool, command, kind, param, token, replacement } = pattern;
  const where = <Code>{[tool, command].filter(Boolean).join(" ")}</Code>;
  const named = param && !param.startsWith("#") ? <Code>{param}</Code> : null;
  const wrong = token ? <Code tone="bad">{shorten(token)}</Code> : named;
  const instead = replacement && replacement !== token && (
    <>
      {" "}
      What worked was <Code tone="good">{shorten(replacement)}</Code>.
    </>
  );
  if (isAbsentProgram(pattern))
    return (
      <>
        Agents run {wrong}, which is not installed or not on their PATH.{instead}
      </>
    );
  switch (kind) {
    case "unknown_flag":
    case "unknown_param":
      return (
        <>
          Agents pass {wrong ?? "a parameter"} to {where}, which has no such{" "}
          {kind === "unknown_flag" ? "flag" : "parameter"}.{instead}
        </>
      );
    case "unknown_command":
    case "unknown_tool":
      return (
        <>
          Agents call {wrong ?? "a command"}, which {where} does not have.{instead}
        </>
      );
    case "invalid_value":
      return (
        <>
          Agents {named ? <>set {named} to</> : "pass"} {token ? wrong : "a value"}, which {where} refuses.
          {instead}
        </>
      );
    case "wrong_type":
      return (
        <>
          Agents give {where} the wrong type of value{(named ?? wrong) && <> for {named ?? wrong}</>}.
        </>
      );
    case "missing_required":
      return (
        <>
          Agents leave out {named ?? wrong ?? "an argument"}, which {where} requires.
        </>
      );
    case "unexpected_argument":
      return (
        <>
          Agents give {where} an argument that it has no place for{token && <>, such as {wrong}</>}.
        </>
      );
    case "escaping":
      return <>Agents quote their text wrongly, so it is garbled before {where} can use it.</>;
    case "other":
      return (
        <>
          Agents write calls to {where} that cannot run as written{wrong && <>: {wrong}</>}.
        </>
      );
  }
}
