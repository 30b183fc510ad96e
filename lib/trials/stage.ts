import { mkdirSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { realProgram } from "../adapters/wrapper/find-program.ts";
import { installShim } from "../adapters/wrapper/shim.ts";
import { joinWords, quoteWord } from "../calls/quote.ts";
import { isUrl } from "../url.ts";
import type { Plan } from "./plan.ts";

/** What all the runs of a trial share. */
export interface Setting {
  plan: Plan;
  /** Node and the bin. */
  sancho: [string, string];
  /** The trial's temporary folder. */
  root: string;
  /** The bundle's path, if there are rules. */
  bundle: string | null;
}

/** One run's folders, with the tool in place. */
export interface Stage {
  tool: string;
  /** For files that the agent is not meant to meet. */
  home: string;
  /** The two folders that the wrapper writes to. */
  spool: string;
  sanchoHome: string;
  /** The fresh folder that everything runs in. */
  work: string;
  /** The script that stands for the tool: the wrapper, or the proxy on stdio. */
  recorded: string;
  /** Set for an MCP server: a file that names `recorded` in the usual `mcpServers` form. */
  mcpConfig: string | null;
  agentEnv: Record<string, string | undefined>;
  /** With the bare tool on PATH, for `setup` and `check`. */
  bareEnv: Record<string, string | undefined>;
}

/** With these a run would reach the user's catalog, or follow other rules than the trial's. */
const WITHHELD = ["SANCHO_URL", "SANCHO_TOKEN", "SANCHO_BUNDLE", "SANCHO_BUNDLE_KEY", "DATABASE_URL"];

function script(path: string, lines: string[]): void {
  writeFileSync(path, `#!/bin/sh\n${lines.join("\n")}\n`, { mode: 0o700 });
}

/** Writes what the catalog gave. With a contract, its stand-in takes the tool's place. */
export function settingFor(
  plan: Plan,
  sancho: Setting["sancho"],
  root: string,
  given: { bundle: string | null; contract: string | null },
): Setting {
  const save = (name: string, text: string): string => {
    writeFileSync(join(root, name), text);
    return join(root, name);
  };
  const setting = { plan, sancho, root, bundle: given.bundle && save("rules.json", given.bundle) };
  if (!given.contract) return setting;
  const standIn = [
    sancho[0],
    join(dirname(sancho[1]), "../dist/cli/stand-in.js"),
    save("contract.json", given.contract),
    plan.tool,
  ];
  return {
    ...setting,
    plan: { ...plan, [JSON.parse(given.contract).form === "argv" ? "run" : "mcp"]: standIn },
  };
}

export function setStage(
  { plan, sancho, root, bundle }: Setting,
  session: string,
  home: string,
  mark: object,
): Stage {
  const { tool, run = [], mcp, headers = {} } = plan;
  const [work, bin, bare] = [join(home, "work"), join(home, "bin"), join(home, "bare")];
  const [spool, sanchoHome] = [join(home, "calls"), join(root, "home")];
  for (const folder of [work, bin, bare, spool, sanchoHome]) mkdirSync(folder, { recursive: true });
  const own = { ...plan.env, ...mark, SANCHO_HOME: sanchoHome, SANCHO_TRIAL_DIR: plan.folder };
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.includes(name));
  const env: Stage["agentEnv"] = { ...Object.fromEntries(inherited), PWD: work, ...own };
  const withPath = (folder: string) => ({ ...env, PATH: [folder, env.PATH].join(delimiter) });
  const flags = [...(bundle ? ["--bundle", bundle] : []), "--record-in", spool, `--session=${session}`];
  const stage = { tool, home, spool, sanchoHome, work, recorded: join(bin, tool), bareEnv: withPath(bare) };

  if (!mcp) {
    script(join(bare, tool), [`exec ${joinWords(run)} "$@"`]);
    installShim(bin, tool, sancho, flags);
    // The script costs each call a shell, so it is left out where PATH can lead to the program itself.
    const [program = ""] = run;
    const direct =
      run.length === 1 &&
      basename(program) === tool &&
      !plan.env.PATH &&
      (realProgram(tool) ?? program) === program;
    const folders = direct ? [bin, env.PATH, dirname(program)] : [bin, bare, env.PATH];
    return { ...stage, mcpConfig: null, agentEnv: { ...env, PATH: folders.join(delimiter) } };
  }

  // By name, since a command line is open to every user of the computer.
  const named = Object.entries(headers).map(([name, value], at) => ({
    name,
    value,
    variable: `SANCHO_HEADER_${at}`,
  }));
  const proxy = (more: string[]): string[] => [
    ...[...sancho, "mcp", ...more, "--tool", tool],
    ...named.flatMap(({ name, variable }) => ["--header", `${name}: \${${variable}}`]),
    ...["--", ...mcp],
  ];
  // MCP clients hand a server few variables, and choose its folder themselves.
  const variables = [
    ...Object.entries(own),
    ...named.map(({ variable, value }) => [variable, value] as const),
  ];
  const prelude = [
    `cd ${quoteWord(work)}`,
    ...variables.map(([name, value]) => `export ${name}=${quoteWord(value)}`),
  ];
  const unrecorded = isUrl(mcp[0] ?? "") ? proxy(["--record-in", bare]) : mcp;
  script(join(bare, tool), [...prelude, `exec ${joinWords(unrecorded)} "$@"`]);
  script(stage.recorded, [
    ...prelude,
    `exec ${joinWords(proxy(plan.widen ? [...flags, "--widen"] : flags))}`,
  ]);
  const mcpConfig = join(home, "mcp.json");
  writeFileSync(mcpConfig, JSON.stringify({ mcpServers: { [tool]: { command: stage.recorded, args: [] } } }));
  return { ...stage, mcpConfig, agentEnv: { ...withPath(bin), SANCHO_MCP_CONFIG: mcpConfig } };
}
