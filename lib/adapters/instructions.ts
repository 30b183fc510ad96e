import { joinWords } from "../calls/quote.ts";
import type { Contract } from "../runtime/contract.ts";
import { enforcementCaveat, formUnder, whyNotEnforced } from "../runtime/enforcement.ts";
import type { Adapter } from "../runtime/record.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { HARNESS, HARNESSES, type HarnessName } from "./hooks/harnesses.ts";

interface Tool {
  name: string;
  form: Contract["form"];
}

/** One way to put a release to work. */
export interface Instruction {
  adapter: Adapter;
  /** Null for a hook, which serves every tool. */
  tool: string | null;
  title: string;
  language: "shell" | "javascript";
  /** Shell lines to run before `lines`. */
  setup: string[];
  /** Ready to paste, but for words in capitals. */
  lines: string[];
  /** How many of the rules concerned this way enforces, and of how many. */
  enforced: number;
  rules: number;
  /** Why it misses the others, and what else to know. */
  notes: string[];
}

export interface Installation {
  /** A file or a URL. */
  bundle: string;
  key?: string;
  tools: Tool[];
  rules: readonly RuleBody[];
  /** The address of a team's dashboard, which runtimes send their decisions to, with a token. */
  team?: string;
  /** The folder of the library's package, where it is known; else it is sought in a global install. */
  library?: string;
}

function coverage(
  adapter: Adapter,
  tools: Tool[],
  all: readonly RuleBody[],
): Pick<Instruction, "adapter" | "enforced" | "rules" | "notes"> {
  const rules = tools.flatMap(({ name, form }) =>
    all.filter((rule) => rule.tool === name).map((rule) => ({ rule, form })),
  );
  const missed = rules.flatMap(({ rule, form }) => whyNotEnforced(rule, form, adapter) ?? []);
  const caveats = rules.flatMap(({ rule, form }) => enforcementCaveat(rule, form, adapter) ?? []);
  return {
    adapter,
    enforced: rules.length - missed.length,
    rules: rules.length,
    notes: [...new Set([...missed, ...caveats])],
  };
}

const HARNESS_NOTES: Record<HarnessName, string[]> = {
  "claude-code": [],
  codex: [
    "Codex takes a rewrite only with an approval, so the hook refuses and gives the corrected call.",
    "Trust the hook with /hooks before it runs.",
  ],
  "gemini-cli": [],
};

function libraryLines({ name, form }: Tool, { bundle, key }: Installation): string[] {
  const tool = JSON.stringify(name);
  const use = {
    argv: `program.parse(guard.argv(${tool}), { from: "user" });`,
    json: `await server.connect(guard.mcp(${tool}, transport));`,
    http: `export const GET = guard.handler(${tool}, HANDLER);`,
    graphql: `const result = await guardedGraphql(guard, ${tool}, { schema, source, variableValues });`,
  }[form];
  return [
    'import { loadGuard } from "sancho-runtime";',
    ...(form === "graphql" ? ['import { guardedGraphql } from "sancho-runtime/graphql";'] : []),
    `const guard = await loadGuard(${JSON.stringify(bundle)}${key ? `, { key: ${JSON.stringify(key)} }` : ""});`,
    use,
  ];
}

/** The ways that enforce at least one of the rules: for each tool, then for each harness. */
export function installInstructions(installation: Installation): Instruction[] {
  const { bundle, key, tools, rules, team, library } = installation;
  const exports = team
    ? [`export SANCHO_URL=${joinWords([team])} SANCHO_TOKEN="\${SANCHO_TOKEN:-YOUR_TOKEN}"`]
    : [];
  const folder = library ? joinWords([library]) : '"$(npm root --global)/sancho/dist/runtime"';
  const install = `npm install "./$(npm pack --silent ${folder})"`;
  const flags = joinWords(["--bundle", bundle, ...(key ? ["--key", key] : [])]);
  const forTools = tools.flatMap((given): Instruction[] => {
    const own = rules.filter((rule) => rule.tool === given.name);
    const tool = { ...given, form: formUnder(own, given.form) };
    const name = joinWords([tool.name]);
    const program = tool.form === "http" ? "curl" : tool.name;
    const way = (adapter: Adapter, title: string, lines: string[]): Instruction => ({
      ...coverage(adapter, [tool], rules),
      tool: tool.name,
      title,
      language: adapter === "library" ? "javascript" : "shell",
      setup: adapter === "library" ? [install, ...exports] : exports,
      lines,
    });
    const widen =
      coverage(
        "proxy",
        [tool],
        rules.filter((rule) => enforcementCaveat(rule, tool.form, "proxy")),
      ).rules > 0;
    return [
      tool.form === "json"
        ? way("proxy", `Start the MCP server ${tool.name} behind the proxy`, [
            `sancho mcp ${flags} --tool ${name}${widen ? " --widen" : ""} -- COMMAND_OR_URL`,
          ])
        : way("proxy", `Put the proxy before ${tool.name}, in any language`, [
            `sancho proxy ${flags} --tool ${name} --port PORT -- URL`,
          ]),
      way("wrapper", `Run ${program} through Sancho`, [
        `sancho exec ${flags} -- ${joinWords([program])} ARGUMENTS`,
      ]),
      way("wrapper", `Put a shim for ${program} on PATH`, [
        `sancho shim install ${joinWords([program])} ${flags}`,
        `export PATH="\${SANCHO_HOME:-$HOME/.sancho}/shims:$PATH"`,
      ]),
      way("library", `In the code of ${tool.name}`, libraryLines(tool, installation)),
    ];
  });
  const hooked = coverage("hook", tools, rules);
  const forHarnesses = HARNESSES.map(
    (name): Instruction => ({
      ...hooked,
      tool: null,
      title: `As a hook in ${HARNESS[name].title}`,
      language: "shell",
      setup: exports,
      lines: [`sancho hook install ${name} ${flags}`],
      notes: [...hooked.notes, ...HARNESS_NOTES[name]],
    }),
  );
  return [...forTools, ...forHarnesses].filter(({ enforced }) => enforced > 0);
}
