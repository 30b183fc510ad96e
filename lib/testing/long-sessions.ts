import fc from "fast-check";

const ok = (command) => ({ command, exitCode: 0, output: "done" });
const refused = (command, error) => ({ command, exitCode: 2, output: error });
const unknown = (command, flag) => refused(command, `desk: error: unrecognized arguments: ${flag}`);
const script = (key, n) => ({
  tool: "Write",
  input: { content: `import { call } from "./kiln";\ncall("fire", { ${key}: "POT-${n}" })` },
  isError: false,
  output: "",
});
const ISSUES = [
  { code: "invalid_type", expected: "string", received: "undefined", path: ["pot"], message: "Required" },
];

/** What an agent may do next, each about its own ticket `n`. Between them they use all that diagnosis remembers. */
const EPISODES = [
  (n) => [unknown(`desk show T-${n} --status open`, "--status open"), ok(`desk show T-${n} --state open`)],
  (n) => [unknown(`desk show T-${n} --status open`, "--status open")],
  (n) => [unknown(`desk show T-${n} --all`, "--all"), ok("desk show --help"), ok(`desk show T-${n}`)],
  (n) => [
    refused(
      `desk move T-${n} --to Done`,
      "desk move: error: argument --to: invalid choice: 'Done' (choose from 'open', 'closed')",
    ),
    ok(`desk move T-${n} --to closed`),
  ],
  (n) => [
    unknown(`desk wait --for ${n % 3}0m`, `--for ${n % 3}0m`),
    ok(`desk wait --seconds ${(n % 3) * 600 + (n % 2)}`),
  ],
  (n) => [
    refused(`lager liste --status offen --nr ${n}`, "Fehler: Unbekannte Option --status"),
    ok(`lager liste --zustand offen --nr ${n}`),
  ],
  (n) => [refused(`lager liste --status offen --nr ${n}`, "Fehler: Unbekannte Option --status")],
  (n) => [refused(`cat notes-${n}`, `cat: notes-${n}: No such file or directory`)],
  (n) => [
    script("item", n),
    {
      command: "node a.js",
      exitCode: 0,
      output: `MCP error -32602: Invalid arguments for tool fire: ${JSON.stringify(ISSUES)}`,
    },
  ],
  (n) => [script("pot", n), ok("node a.js")],
  () => [ok("go build -o probe .")],
  () => [refused("./probe --nope", "flag provided but not defined: -nope")],
  (n) => [ok(`desk show T-${n} --state open`)],
  (n) => [ok(`desk note T-${n} 'Call them back about ${n}'`)],
  (n) => Array.from({ length: 8 }, (_, at) => ok(`git show ${n}${at}`)),
  (n) => Array.from({ length: 8 }, (_, at) => ok(`desk list --limit ${n + at}`)),
];

/** The calls of a session of several hundred, in Sancho's own format but for `session`, `id` and `time`. */
export const longSession = fc
  .array(fc.constantFrom(...EPISODES), { minLength: 170, maxLength: 230 })
  .map((episodes) => episodes.flatMap((episode, at) => episode(100 + at)));
