import type { Call } from "../calls/call.ts";
import { type ArgvInvocation, shellInvocations } from "../calls/invocation.ts";
import { canonicalJson } from "../calls/json.ts";
import { mayLookUp } from "../diagnose/programs.ts";
import { programIs } from "../lexicon/programs.ts";
import type { ToolSchema } from "../logs/events.ts";
import { asksForHelp, readArguments } from "../runtime/arguments.ts";
import { pathWords, spellings } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import { canonicalContract } from "./canonical.ts";
import { operationContract } from "./functions.ts";
import { contractOfPages } from "./help/contract.ts";
import { type HelpPage, readHelpPage } from "./help/page.ts";

interface Fragment {
  tool: string;
  contract: Contract;
}

const USAGE = /^ ?usage(?::|$| of )/gim;
const CHOICES = /: error: argument (\S{1,200}): invalid choice: .{1,500} \(choose from (.{1,4000})\)$/m;
const MAX_PAGES = 20;

/** `head -50` has cut nothing from an output well short of 50 lines. Blank lines at its ends may be lost. */
function cutsNothing({ tool, argv }: ArgvInvocation, printed: number): boolean {
  const limit = /^-(?:n ?)?(\d+)$/.exec(argv.slice(1).join(" "))?.[1];
  return programIs(tool, "cutsLines") && printed + 3 < Number(limit);
}

/** Help that a program printed shows the words that it was called with; a file that quotes help does not. */
function isOwnPage(page: HelpPage, invocation: ArgvInvocation): boolean {
  const words = pathWords(page.command.path);
  return page.program === invocation.tool && words.every((word) => invocation.argv.includes(word));
}

/** Where argparse's usage shows a bare name in place of the choices, its error lists them. */
function addChoices(page: HelpPage, text: string): void {
  const [, name, list] = CHOICES.exec(text) ?? [];
  if (name === undefined || list === undefined) return;
  const values = list.split(", ").map((value) => value.replace(/^'(.*)'$/, "$1"));
  const { command } = page;
  const param = command.params?.find((known) =>
    spellings(known).some((own) => name.split("/").includes(own)),
  );
  if (!param || param.values) return;
  if (param.position === 0 && param.repeats && !command.complete) {
    command.params = command.params?.filter((known) => known !== param);
    command.subcommandsComplete = true;
    page.children = values.map((value) => ({ path: `${command.path} ${value}`.trim() }));
  } else param.values = values;
}

function pagesOf(call: Call): Map<string, HelpPage[]> {
  const invocations = call.commands.flatMap((line) => shellInvocations(line));
  const printed = call.output.trimEnd().split("\n").length;
  const speaking = invocations.filter((one) => !programIs(one.tool, "quiet") && !cutsNothing(one, printed));
  const starts = [...call.output.matchAll(USAGE)].map((match) => match.index).slice(0, MAX_PAGES);
  const alone = speaking.length === 1 && starts.length <= 1;
  const texts =
    starts.length <= 1 ? [call.output] : starts.map((at, n) => call.output.slice(at, starts[n + 1]));
  const filtered = invocations.some(({ tool }) => programIs(tool, "filter"));
  const found = new Map<string, HelpPage[]>();
  for (const text of texts) {
    for (const invocation of speaking) {
      if (!text.includes(invocation.tool)) continue;
      const helped = asksForHelp(readArguments(invocation.argv));
      const whole = alone && helped && call.outputSize <= call.output.length;
      // What follows an error is no part of the usage.
      const shown = helped ? text : text.replace(/(: error: .*)[\s\S]*/, "$1");
      const page = readHelpPage(shown, { tool: invocation.tool, path: [], whole });
      if (!page || !isOwnPage(page, invocation)) continue;
      addChoices(page, text);
      if (filtered) page.command = { ...page.command, complete: false, subcommandsComplete: false };
      if (page.command.params?.length === 0 && !page.command.complete) delete page.command.params;
      found.set(invocation.tool, [...(found.get(invocation.tool) ?? []), page]);
      break;
    }
  }
  return found;
}

export const mayShowHelp = ({ commands, output }: Call): boolean =>
  commands.length > 0 && (output.search(USAGE) >= 0 || commands.some(mayLookUp));

/** What calls reveal of their tools: help that was asked for, and usage printed with an error. */
export function observedFragments(calls: Call[]): Fragment[] {
  const fragments = new Map<string, Fragment>();
  for (const call of calls.filter(mayShowHelp)) {
    for (const [tool, pages] of pagesOf(call)) {
      const fragment = { tool, contract: contractOfPages(pages) };
      fragments.set(canonicalJson(fragment), fragment);
    }
  }
  return [...fragments.values()];
}

/** One advertised operation. It says nothing of the server's others. */
export function schemaFragment({ name, description, inputSchema, annotations }: ToolSchema): Contract {
  return canonicalContract(operationContract(name, { description, inputSchema, annotations }));
}
