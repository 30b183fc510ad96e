import { type Request, readRequest } from "../calls/requests/request.ts";
import type { ShellWord } from "../calls/shell.ts";
import { surroundingsOf } from "../calls/surroundings.ts";
import type { Bundle } from "./bundle.ts";
import type { Decision, Environment, ShellCall } from "./decision.ts";
import { settleWords } from "./invocation.ts";
import { mendRequest } from "./request.ts";
import { assume, giveUp, judge, type Run, refuse } from "./run.ts";
import { editsFor } from "./serialize/line.ts";
import type { Word } from "./serialize/words.ts";
import { applyEdits, editWithin, type Located, locateCommands, wordsIn } from "./shell/locate.ts";
import { isPowerShell, readsAsPosix, suitsPowerShell } from "./shell/powershell.ts";
import { findQuoting } from "./shell/quote.ts";

interface Script {
  line: string;
  commands: Located[];
}

const MAX_ROUNDS = 4;
const MAX_QUOTED = 256;
const MAX_PASTED = 400;

const read = (line: string): Script => ({ line, commands: locateCommands(line) });

function quoteWords(run: Run, start: Script): Script {
  let script = start;
  for (let at = 0, count = 0; at < script.commands.length && count < MAX_QUOTED; ) {
    const command = script.commands[at];
    const quoting = command && findQuoting(run, command);
    if (quoting?.unclear) {
      const { rule, unclear, edit } = quoting;
      // Quotes would change what an expansion or a quotation in the rest means.
      const plain = !/[$`'"\\]/.test(command?.script.slice(edit.start, edit.end) ?? "");
      const line = plain && command ? applyEdits(script.line, [command.lift(edit)]) : "";
      const cure = line && line.length <= MAX_PASTED ? `run: ${line}` : "put the whole argument in quotes.";
      refuse(
        run,
        rule,
        `The shell ends an argument at ${unclear}. If you mean that, put a space before it; if not, ${cure}`,
      );
      break;
    }
    if (quoting) {
      assume(run, "serialize", quoting.rule, quoting.note);
      script = read(applyEdits(script.line, [command.lift(quoting.edit)]));
      count++;
    } else at++;
  }
  return script;
}

function readsAs(command: Located | undefined, words: readonly Word[]): boolean {
  const same = ({ value, expands }: Word, at: number): boolean =>
    command?.words[at]?.expands === expands && (expands || command.words[at].value === value);
  return command?.wellFormed === true && command.words.length === words.length && words.every(same);
}

/** Makes every edit at once, which takes one more parse however long the script. Null where they get in each other's way. */
function mendTogether(run: Run, script: Script): Script | null {
  const mended = script.commands.map((command) =>
    run.refusal === null ? settleWords(run, wordsIn(command)) : null,
  );
  if (run.refusal !== null || mended.every((words) => words === null)) return script;
  const edits = script.commands.flatMap((command, at) => {
    const words = mended[at];
    return words ? editsFor(command, words).map(command.lift) : [];
  });
  const apart = edits.every((edit, at) => edit.start >= (edits[at - 1]?.end ?? 0));
  const next = apart ? read(applyEdits(script.line, edits)) : null;
  const meant = mended.every(
    (words, at) => !words || (script.commands[at]?.wellFormed && readsAs(next?.commands[at], words)),
  );
  return meant && next?.commands.length === script.commands.length ? next : null;
}

/** Mends each command in turn. An edit is kept only if the line then parses to the words that were meant. */
function mendInTurn(run: Run, start: Script): Script {
  let script = start;
  for (let at = 0; at < script.commands.length && run.refusal === null; at++) {
    const command = script.commands[at];
    const [steps, notes] = [run.steps.length, run.notes.length];
    const words = command && settleWords(run, wordsIn(command));
    if (!words || run.refusal !== null) continue;
    const next = read(applyEdits(script.line, editsFor(command, words).map(command.lift)));
    if (
      command.wellFormed &&
      next.commands.length === script.commands.length &&
      readsAs(next.commands[at], words)
    ) {
      script = next;
      continue;
    }
    run.notes.length = notes;
    giveUp(run, steps, "The corrected words cannot be written safely here, so they are left as they are.");
  }
  return script;
}

function mendCommands(run: Run, script: Script): Script {
  const [steps, notes] = [run.steps.length, run.notes.length];
  const together = mendTogether(run, script);
  if (together) return together;
  [run.steps.length, run.notes.length] = [steps, notes];
  return mendInTurn(run, script);
}

const requestIn = (command: Located | undefined, words: readonly Word[]): Request | null =>
  command?.wellFormed ? readRequest(words, surroundingsOf(command.script, command.words)) : null;

function mendRequests(run: Run, start: Script): Script {
  return start.commands.reduce((script, _, at) => {
    const command = script.commands[at];
    if (!command) return script;
    const given = wordsIn(command);
    const mended = mendRequest(run, given, requestIn(command, given), ({ words, fed }) => {
      const edits = [
        ...editsFor(command, words),
        ...(fed ? [editWithin(command.script, fed.before as ShellWord, fed.value)] : []),
      ].sort((a, b) => a.start - b.start);
      const next = read(applyEdits(script.line, edits.map(command.lift)));
      const again = next.commands.length === script.commands.length ? next.commands[at] : undefined;
      return [next, again ? requestIn(again, wordsIn(again)) : null];
    });
    return mended ?? script;
  }, start);
}

function mendScript(run: Run, start: Script): Script {
  let script = start;
  // A corrected command may come under a quote rule, and a quoted word under the other rules.
  for (let round = 0; round < MAX_ROUNDS && run.refusal === null; round++) {
    const quoted = quoteWords(run, script);
    if (round > 0 && quoted === script) break;
    script = mendCommands(run, quoted);
    if (script === quoted) break;
  }
  return mendRequests(run, script);
}

export function mendLine(run: Run, line: string): ShellCall | null {
  const start = read(line);
  const foreign = isPowerShell(start.commands, run.environment);
  if (foreign && !readsAsPosix(line)) return null;
  const mended = mendScript(run, start).line;
  if (mended === line) return null;
  if (!foreign || run.refusal !== null || suitsPowerShell(line, mended)) return { line: mended };
  giveUp(run, 0, "The corrected words cannot be written safely in PowerShell, so they are left as they are.");
  return null;
}

/** `decide` for a shell line alone. */
export function decideLine<C extends ShellCall>(
  bundle: Bundle,
  call: C,
  environment: Environment = {},
): Decision<C> {
  return judge(bundle, call, environment, (run) => mendLine(run, call.line) as Partial<C> | null);
}
