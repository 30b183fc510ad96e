import { stringify } from "yaml";
import { z } from "zod";
import { parseJson } from "../calls/json.ts";
import { SanchoError } from "../errors.ts";
import { destroys } from "../lexicon/destructive.ts";
import type { CommandContract, Contract } from "../runtime/contract.ts";
import { complete, type Endpoint } from "./agents/endpoint.ts";
import type { TrialFile } from "./file.ts";

const TASKS = 8;
const MOST_CHARACTERS = 30_000;

const leavesOf = ({ commands }: Contract): CommandContract[] =>
  commands.filter(
    ({ path, effect }) =>
      (effect ? effect === "harmless" : !destroys(path)) &&
      !/(^| )help$/.test(path) &&
      !commands.some((other) => other.path !== path && other.path.startsWith(path && `${path} `)),
  );

/** The contract's own summaries, for a person to reword. */
export function plainTasks(contract: Contract): string[] {
  const summaries = leavesOf(contract).flatMap(({ summary }) => summary || []);
  return summaries.length > 0
    ? [...new Set(summaries)].slice(0, TASKS)
    : ["Say here what a user would ask for."];
}

/** A task that spells out a flag, a command or a key leaves the agent nothing to guess. */
export function givesAway(task: string, { commands }: Contract): boolean {
  const names = commands.flatMap(({ path, params = [] }) => [path, ...params.map(({ name }) => name)]);
  const words = ` ${task.split(/[^\w-]+/).join(" ")} `;
  return (
    / --?[a-z]/i.test(words) ||
    names.some((name) => /[ _]|[a-z][A-Z]/.test(name) && words.includes(` ${name} `))
  );
}

const replySchema = z.object({ tasks: z.array(z.string().trim().min(1).max(1000)) });

export async function draftTasks(endpoint: Endpoint, model: string, contract: Contract): Promise<string[]> {
  const abilities = leavesOf(contract).map(({ path, summary = "", params = [] }) => {
    const takes = params.map(
      ({ name, values }) => name + (values ? ` (${values.slice(0, 10).join("|")})` : ""),
    );
    return `${path}: ${summary} [${takes.join(", ")}]`;
  });
  const content = `Below is what a tool can do. Write ${TASKS} different tasks that a user might give an assistant who has this tool.
Word each as a person who has never seen the tool would: use none of its command names, flags, keys or literal values.
Make each concrete and doable in a few calls, and let none delete anything.
Answer with JSON only: {"tasks": ["…"]}

${abilities.join("\n").slice(0, MOST_CHARACTERS)}`;
  const request = { model, messages: [{ role: "user" as const, content }] };
  const reply = (await complete(endpoint, request, AbortSignal.timeout(180_000))).message.content ?? "";
  const drafted = replySchema.safeParse(
    parseJson(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1)),
  ).data;
  const tasks = drafted?.tasks.filter((task) => !givesAway(task, contract)).slice(0, TASKS) ?? [];
  if (tasks.length === 0)
    throw new SanchoError("unavailable", "The model's reply held no task that could be used.");
  return tasks;
}

type Start = Pick<TrialFile, "tool" | "run" | "mcp" | "headers" | "agent">;

export function startingFile({ agent, ...tool }: Start, tasks: string[], draftedBy: string | null): string {
  const line = (value: unknown): string =>
    stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();
  const origin = draftedBy
    ? `Model-generated, by ${line(draftedBy)}. Read them before you run them.`
    : "From the tool's own summaries. Reword each as a user would ask, without the tool's names.";
  return `# The agent is not sandboxed and the tool really runs, so point it at data that you can lose.
${Object.entries(tool)
  .flatMap(([key, value]) => (value ? `${key}: ${line(value)}` : []))
  .join("\n")}
# Or {command: [./my-agent]}, {harness: claude-code, codex or gemini-cli}, or {model: NAME}.
agent: ${line(agent)}
# setup: a shell line that prepares each run's fresh folder
# ${origin}
# Give each a \`check\`: a shell line that exits 0 if the task was done.
${stringify({ tasks: tasks.map((prompt) => ({ prompt })) }, { lineWidth: 0 })}`;
}
