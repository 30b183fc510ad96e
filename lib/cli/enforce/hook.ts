import { readSync } from "node:fs";
import { loadBundle, passingWarnings } from "../../adapters/delivery/load.ts";
import type { Source } from "../../adapters/delivery/source.ts";
import { isTerminal } from "../../adapters/files.ts";
import { answerHook } from "../../adapters/hooks/answer.ts";
import { HARNESS, HARNESSES, type HarnessName, harnessNamed } from "../../adapters/hooks/harnesses.ts";
import { parseExact, stringifyLike } from "../../adapters/numbers.ts";
import { say, warn } from "../../adapters/stderr.ts";
import { isObject } from "../../calls/json.ts";
import { messageOf } from "../../errors.ts";
import { textOf } from "../../text.ts";
import {
  BUNDLE_HELP,
  type CommandLine,
  command,
  ownCommand,
  print,
  sourceFlags,
  sourceOf,
  usageError,
} from "./command.ts";

const HELP = `Usage: sancho hook HARNESS --bundle B
       sancho hook install HARNESS --bundle B
       sancho hook uninstall HARNESS

Answers a harness's hook, whose payload comes on stdin. It never grants a
permission. HARNESS is ${HARNESSES.join(", ")}.

${BUNDLE_HELP}
  --project       install in this folder's settings, not in the user's
  --settings FILE install in this file
  --json          print {path, changed} after install or uninstall`;

const VERBS = ["install", "uninstall"];

const OPTIONS = { project: { type: "boolean" }, settings: { type: "string" } } as const;

/** Without `process.stdin`, which takes longer to load than the decision takes. */
function readStdin(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      const size = readSync(0, chunk);
      if (size === 0) break;
      chunks.push(chunk.subarray(0, size));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return textOf(Buffer.concat(chunks));
}

async function answer(harness: HarnessName, source: Source, text: string): Promise<void> {
  const payload = parseExact(text);
  if (!isObject(payload))
    return warn("The hook's payload is not a JSON object; the call passes through unchecked.");
  const loaded = await loadBundle(source);
  const warnings = passingWarnings(loaded);
  for (const warning of warnings) warn(warning);
  const reply =
    loaded.bundle &&
    (await answerHook({ harness, bundle: loaded.bundle, home: source.home, payloadText: text }, payload));
  // A harness shows the user a system message, but not the stderr of a hook that succeeds.
  const shown = HARNESS[harness].after.includes(`${payload.hook_event_name}`)
    ? []
    : warnings.map((warning) => `sancho: ${warning}`);
  const systemMessage = [...shown, reply?.systemMessage].filter(Boolean).join("\n");
  if (reply || systemMessage)
    print(stringifyLike(text, { ...reply, ...(systemMessage && { systemMessage }) }));
}

async function setUp(
  harness: HarnessName,
  source: Source | null,
  { values }: CommandLine<typeof OPTIONS>,
): Promise<void> {
  const { installHook, settingsFile, uninstallHook } = await import("../../adapters/hooks/install.ts");
  const path = values.settings ?? settingsFile(harness, values.project ? "project" : "user");
  const changed = source
    ? installHook(path, harness, [...ownCommand(), "hook", harness, ...sourceFlags(source)])
    : uninstallHook(path, harness);
  const removal = changed ? "Removed the hook from" : "There is no hook of Sancho's in";
  print(
    values.json ? JSON.stringify({ path, changed }) : `${source ? "Installed the hook in" : removal} ${path}`,
  );
  if (!source) return;
  for (const warning of passingWarnings(await loadBundle(source, { fresh: true }))) warn(warning);
  if (harness === "codex") say("Codex runs it once you have trusted it with /hooks.");
}

function run(args: string[], payload: string): Promise<void> {
  return command(
    HELP,
    OPTIONS,
    async (line) => {
      const verb = VERBS.find((word) => word === line.words[0]);
      const [name = "", ...surplus] = line.words.slice(verb ? 1 : 0);
      const harness = harnessNamed(name);
      if (!harness || surplus.length > 0) throw usageError(`Name one harness: ${HARNESSES.join(", ")}.`);
      if (verb) await setUp(harness, verb === "install" ? sourceOf(line.values) : null, line);
      else await answer(harness, sourceOf(line.values), payload);
      return 0;
    },
    payload ? failOpen : undefined,
  )(args);
}

/** A harness takes exit code 2, which is wrong usage here, as "block this call". */
function failOpen(error: unknown): void {
  const systemMessage = `sancho: The hook failed, so calls pass unchecked. ${messageOf(error)}`;
  say(systemMessage);
  print(JSON.stringify({ systemMessage }));
}

export function main(args: string[]): Promise<void> {
  const byPerson =
    args.length === 0 || args.some((word) => [...VERBS, "--help", "-h"].includes(word)) || isTerminal(0);
  return run(args, byPerson ? "" : readStdin());
}
