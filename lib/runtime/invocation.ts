import { programIndex } from "../calls/launchers.ts";
import { toolNameOf } from "../calls/quote.ts";
import { readRequest } from "../calls/requests/request.ts";
import { asksForHelp } from "./arguments.ts";
import type { Bundle } from "./bundle.ts";
import type { ArgvCall, Decision, Environment, JsonCall } from "./decision.ts";
import { wordsLeniency } from "./forgive/command-line.ts";
import { completeWords, normalizeWords } from "./normalize/words.ts";
import { settleOperation } from "./operation.ts";
import { beyondDoubt, mayBeForgiven, readCommandLine, slotsOf } from "./parse/command-line.ts";
import { insideSlot } from "./parse/input.ts";
import { mendKeys } from "./parse/keys.ts";
import { mendNames } from "./parse/names.ts";
import { reshapeWords } from "./parse/reshape-words.ts";
import { mendRequest } from "./request.ts";
import { findServer, mendRouted } from "./routed.ts";
import { findTool } from "./rulebook.ts";
import { hasRules, judge, type Run } from "./run.ts";
import { expandingOf, valuesOf, type Word } from "./serialize/words.ts";
import { settle } from "./settle.ts";
import { validateWords } from "./validate/words.ts";

type Words = readonly Word[];

export function knowsProgram({ book, environment }: Run, program: string): boolean {
  return book.renames.has(program) || findTool(book, toolNameOf(program), environment) !== undefined;
}

function settleProgram(run: Run, start: Words, whole: boolean): Words {
  const [program] = start;
  if (!program || (program.expands && !program.value.includes("/")) || !knowsProgram(run, program.value))
    return start;
  return settle(run, start, (words) => {
    const asRead = readCommandLine(run, words);
    const line = beyondDoubt(asRead);
    const slots = slotsOf(line);
    const { read } = line;
    // A command that has no subcommands gives its help whatever words follow it.
    const getsHelp = read.command?.complete && read.node.children.size === 0 && asksForHelp(read);
    return {
      parse: () =>
        getsHelp
          ? []
          : [
              ...reshapeWords(line),
              ...mendNames(line),
              ...slots.flatMap((slot) => insideSlot(line, slot, mendKeys)),
            ],
      normalize: () => normalizeWords(line, slots),
      complete: () => completeWords(line),
      isValid: () => !mayBeForgiven(line),
      mayOverwrite({ to }) {
        const written = `${to}`.split(/[\s=]/);
        const isNamed = written.includes(read.path.slice(read.path.lastIndexOf(" ") + 1));
        return isNamed && read.flags.some(({ name }) => !written.includes(name));
      },
      forgive: () => (whole && hasRules(line, "forgive") ? wordsLeniency(line) : null),
      validate: () => validateWords(asRead, slots, whole),
    };
  });
}

/** Mends a simple command: the program, and the launcher before it if that has rules too. Null for no change. */
export function settleWords(run: Run, words: Words): Words | null {
  const start = programIndex(valuesOf(words));
  const [launcher, program] = [words.slice(0, start), words.slice(start)];
  const [newLauncher, newProgram] = [settleProgram(run, launcher, false), settleProgram(run, program, true)];
  return newLauncher === launcher && newProgram === program ? null : [...newLauncher, ...newProgram];
}

export function wordsOf({ argv, expanding = [] }: ArgvCall): Word[] {
  return argv.map((value, source) => ({ value, source, expands: expanding.includes(source) }));
}

export function mendArgv(run: Run, call: ArgvCall): ArgvCall | null {
  const start = wordsOf(call);
  const settled = settleWords(run, start);
  const given = settled ?? start;
  const words =
    mendRequest(run, given, readRequest(given), (next) => [next.words, readRequest(next.words)]) ?? settled;
  return words && { argv: valuesOf(words), ...(call.expanding && { expanding: expandingOf(words) }) };
}

export function mendJson(run: Run, call: JsonCall): JsonCall | null {
  const found = findServer(run, call.tool);
  if (!found) return null;
  const start = { name: found.name, input: call.input };
  const end = settleOperation(run, found.tool, start);
  return end === start ? null : { tool: `${found.server}/${end.name}`, input: end.input };
}

/** `decide` for argv and JSON input alone. It loads neither the shell's parser nor GraphQL's. */
export function decideInvocation<C extends ArgvCall | JsonCall>(
  bundle: Bundle,
  call: C,
  environment: Environment = {},
): Decision<C> {
  return judge(
    bundle,
    call,
    environment,
    (run) => ("argv" in call ? mendArgv(run, call) : mendRouted(run, call, mendJson)) as Partial<C> | null,
  );
}
