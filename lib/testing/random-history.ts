import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sessionIdOf } from "../services/calls/rows.ts";
import { tidyUp } from "../services/catch-up.ts";
import { tempDir } from "./cli.ts";
import { DESK_HELP, jsonLines, RIGHT, WRONG } from "./desk-log.ts";
import { firstRelease, runUnder, wrapped } from "./releases.ts";

const refused = (command, output) => ({ command, exitCode: 2, output });

const CALLS = [
  WRONG,
  WRONG,
  RIGHT,
  { command: "desk list --help", exitCode: 0, output: "usage: desk list [--state {open,closed}]" },
  refused("desk list --status open --all", "desk: error: unrecognized arguments: --status open --all"),
  refused("desk list --state open --all", "desk: error: unrecognized arguments: --all"),
  refused("git log && kiln fire --hot", "kiln: error: unrecognized arguments: --hot"),
  refused(
    "kiln fire --hot; desk list --all",
    "kiln: error: unrecognized arguments: --hot\ndesk: error: unrecognized arguments: --all",
  ),
  { command: "kiln fire", exitCode: 0, output: "fired" },
  { command: "git log | desk list", exitCode: 0, output: "commit ".repeat(50) },
  { command: "cat notes", exitCode: 1, output: "cat: notes: No such file or directory" },
  { command: "kiln fire", exitCode: 1, output: "error: the kiln is cold" },
  { command: "desk close 7" },
];

const call = fc.record({
  what: fc.constantFrom(...CALLS),
  model: fc.constantFrom("alpha", "alpha", "beta", undefined),
  /** Long enough that sessions cross midnight. */
  hoursLater: fc.nat(9),
  dated: fc.constantFrom(true, true, true, true, false),
  durationMs: fc.constantFrom(undefined, 800, 3_600_000),
});

const session = fc.record({
  project: fc.constantFrom("api", "web", "web/.worktrees/1"),
  start: fc.constantFrom("2024-03-04", "2024-03-05", "2024-03-07", "lately", null),
  calls: fc.array(call, { minLength: 4, maxLength: 9 }),
});

/** Logs, and what then happens to them: a release, decisions and a trial under it, a merge, a contract, a deletion, expiry. */
export const randomHistory = fc.record({
  sessions: fc.array(session, { minLength: 3, maxLength: 4 }),
  decided: fc
    .array(fc.constantFrom("desk list --status open", "desk list --all", "desk purge", "desk list"), {
      minLength: 3,
      maxLength: 6,
    })
    .map((commands) => ["desk list --status closed", ...commands]),
  merge: fc.boolean(),
  contract: fc.boolean(),
  expire: fc.boolean(),
  remove: fc.boolean(),
});

function logOf({ project, start, calls }, index) {
  let time = start === "lately" ? Date.now() - 4 * 86_400_000 : Date.parse(start);
  return calls.map(({ what, hoursLater, dated, ...facts }, at) => {
    time += hoursLater * 3_600_000 + 1000;
    const when = dated && start ? new Date(time).toISOString() : undefined;
    return { session: `run-${index}`, id: `${index}-${at}`, time: when, project, ...facts, ...what };
  });
}

/** Two tasks, which share out the commands. */
async function runTrial(sancho, commands) {
  const about = { name: "t.yaml", tool: "desk", agent: "a", harness: "trial", planned: 2, patience: 60 };
  const { trial } = await sancho.api("POST /trials", { ...about, rules: "current" });
  for (const [at, some] of [commands.slice(0, 2), commands.slice(2)].entries()) {
    const made = await Promise.all(some.map((command) => wrapped(sancho, 1, command)));
    const task = {
      task: at + 1,
      taskKey: `k${at}`,
      title: "List",
      decisions: made.map(({ decision }) => decision),
    };
    const ended = { repeat: 1, ending: "finished", passed: true, tokens: null, durationMs: 1 };
    await sancho.api("POST /trials/{id}/runs", { id: trial.id, ...task, ...ended });
  }
}

export async function replay(sancho, { sessions, decided, merge, contract, expire, remove }) {
  const logs = sessions.map(logOf);
  await firstRelease(sancho, { type: "reject", tool: "desk", command: "purge", message: "Close each one." });
  // Two imports that overlap, and that split a session between them.
  await sancho.send([...logs[0], ...logs[1].slice(0, 2)]);
  const file = join(tempDir(), "calls.jsonl");
  writeFileSync(file, jsonLines(logs.slice(1).flat().concat(logs[0].slice(0, 3))));
  await sancho.import(file);
  await runUnder(sancho, 1, decided);
  await runTrial(sancho, decided);
  const ids = (await sancho.catalog()).filter(({ tool }) => tool === "desk").map(({ id }) => id);
  if (merge && ids.length > 1) await sancho.api("POST /patterns/merge", { ids: ids.slice(0, 2) });
  if (contract)
    await sancho.api("POST /contracts", { tool: "desk", files: [{ name: "help.txt", text: DESK_HELP }] });
  if (expire) await sancho.api("PATCH /settings", { retentionDays: 30 });
  await tidyUp(sancho.db);
  await sancho.settle();
  if (remove) await sancho.api("DELETE /sessions/{id}", { id: sessionIdOf("run-1") });
}
