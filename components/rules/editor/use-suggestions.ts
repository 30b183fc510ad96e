"use client";

import { href } from "@/components/ui/href.ts";
import { readAnswer } from "@/lib/api/client.ts";
import type { RuleSuggestions } from "@/lib/queries/rule-suggestions.ts";
import { useAnswer } from "../../ui/use-answer.ts";
import type { RuleForm } from "./form.ts";

export interface Suggestions {
  form: NonNullable<RuleSuggestions["form"]>;
  /** The tool takes a command line. */
  argv: boolean;
  /** Logs or a contract show its form, which is otherwise a guess. */
  certain: boolean;
  /** Why there is nothing to suggest. */
  lack: string | null;
  commands: string[];
  params: string[];
  /** Those of the parameter in the form. */
  values: string[];
}

const ask = async (url: string): Promise<RuleSuggestions> =>
  (await readAnswer(await fetch(url))) as RuleSuggestions;

function lackOf(known: RuleSuggestions | null): string | null {
  if (!known || known.commands) return null;
  return known.form ? "It has no contract yet, so nothing can be suggested." : "No log has shown this tool.";
}

/** The contract's names and values, for the tool and command that the form names. */
export function useSuggestions({ tool, command, param, path, jsonTemplates }: RuleForm): Suggestions {
  const url = tool.trim() ? href("/rules/suggestions", { tool: tool.trim(), command: command.trim() }) : null;
  const { result, stale } = useAnswer(url, ask);
  const form = result?.form ?? (jsonTemplates ? "json" : "argv");
  const site = [param.trim(), path.trim()].filter(Boolean).join(".");
  const params = result?.params ?? [];
  return {
    form,
    argv: form === "argv",
    certain: !stale && !!result?.certain,
    lack: stale ? null : lackOf(result),
    commands: result?.commands ?? [],
    params: params.map((each) => each.param),
    values: params.flatMap((each) =>
      each.param === site || each.param === `${site}.*` ? each.values.map(String) : [],
    ),
  };
}
