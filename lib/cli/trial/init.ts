import { existsSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { HARNESSES } from "../../adapters/hooks/harnesses.ts";
import { realProgram } from "../../adapters/wrapper/find-program.ts";
import { quoteWord } from "../../calls/quote.ts";
import { isSanchoError, messageOf, SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import { HARNESS_AGENTS } from "../../trials/agents/harnesses.ts";
import { pathIn } from "../../trials/plan.ts";
import { draftTasks, plainTasks, startingFile } from "../../trials/starting-file.ts";
import { withBackend } from "../backend.ts";
import { type ProbeFlags, probed } from "../commands/contract.ts";
import { note, type Result } from "../output.ts";
import { findEndpoint } from "./model.ts";

/** The words as they must stand in a file in `folder`. */
function seenFrom(folder: string, words: string[]): string[] {
  return words.map((word, at) => {
    const path =
      isAbsolute(word) || (at === 0 && !word.includes("/")) ? null : pathIn(".", word, words[at - 1]);
    return path ? `./${relative(folder, path)}`.replace(/^\.\/(?=\.\.\/)/, "") : word;
  });
}

/** A header's value is often a secret, and the file is often committed. So it holds only a variable. */
function withoutSecret(line: string): [name: string, value: string] {
  const [, name = "", value = ""] = /^([^:]*):\s*(.*)$/s.exec(line) ?? [];
  if (/\$\{\w+\}/.test(value)) return [name, value];
  const variable = `TRIAL_${name.toUpperCase().replaceAll("-", "_")}`;
  note(`The value of the header ${name} is not written down. Put it in ${variable} for each trial.`);
  return [name, `\${${variable}}`];
}

export async function initTrialCommand(
  target: string[],
  options: ProbeFlags & { out: string },
): Promise<Result> {
  const { out, header = [] } = options;
  if (existsSync(out))
    throw new SanchoError("conflict", `${out} exists, so it was left alone; name another file with --out.`);
  const { tool, contract, files } = await probed(target, options);
  const endpoint = await withBackend(async (backend) => {
    await backend.api("POST /contracts", { tool, files });
    await backend.settle();
    return findEndpoint(backend);
  });
  const model = endpoint?.model;
  let drafted: string[] | undefined;
  if (endpoint && model) {
    note(`Sending the tool's commands to ${model}, to draft tasks…`);
    drafted = await draftTasks(endpoint, model, contract).catch((error: unknown) => {
      if (!isSanchoError(error)) throw error;
      note(`${error.message} The tasks come from the tool's summaries instead.`);
      return undefined;
    });
  }
  const harness = HARNESSES.find((name) => realProgram(HARNESS_AGENTS[name].program)) ?? "claude-code";
  const headers = Object.fromEntries(header.map(withoutSecret));
  const start = {
    tool,
    [contract.form === "argv" ? "run" : "mcp"]: seenFrom(dirname(resolve(out)), target),
    headers: header.length > 0 ? headers : undefined,
    agent: model ? { model } : { harness },
  };
  const tasks = drafted ?? plainTasks(contract);
  try {
    writeFileSync(out, startingFile(start, tasks, (drafted && model) ?? null), { flag: "wx" });
  } catch (error) {
    throw new SanchoError("invalid", `Cannot write ${out} (${messageOf(error)}).`);
  }
  return {
    value: { file: out, tool, commands: contract.commands.length, tasks: tasks.length, drafted: !!drafted },
    text: `Added the contract of ${tool} to the catalog, and wrote ${out} with ${plural(tasks.length, "task")}.
\`sancho rules list\` shows any rules that Sancho foresees from it.
Edit the tasks, then run \`sancho trial run ${quoteWord(out)}\`.`,
  };
}
