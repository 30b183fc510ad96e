import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { HarnessName } from "../../adapters/hooks/harnesses.ts";
import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { objectOf } from "../../logs/values.ts";
import { failureOf } from "../processes.ts";
import type { Stage } from "../stage.ts";
import type { Agent } from "./agent.ts";

interface HarnessAgent {
  program: string;
  /** The arguments for one run that may use the tool and reads its prompt on stdin. */
  args(stage: Stage, session: string): string[];
  /** For one that always keeps a transcript, which a later import would count as work in the field. */
  forget?(stage: Stage, session: string): void;
  /** Whether it refuses MCP input that breaks the schema, before any proxy sees it. */
  validates?: boolean;
  env?(stage: Stage): Record<string, string>;
  /** From the JSON that it printed. */
  tokens(printed: JsonObject[]): (Json | undefined)[];
}

const CLAUDE_TOKENS = [
  "input_tokens",
  "cache_creation_input_tokens",
  "cache_read_input_tokens",
  "output_tokens",
];
// A JSON string or list is also one in TOML.
const toml = JSON.stringify;

const claudeCode: HarnessAgent = {
  program: "claude",
  args: ({ tool, mcpConfig }) => [
    ...["--print", "--output-format", "json", "--no-session-persistence"],
    // The user's own permissions, hooks and servers would otherwise join in.
    ...["--setting-sources", "", "--strict-mcp-config", "--permission-mode", "dontAsk"],
    ...(mcpConfig
      ? ["--mcp-config", mcpConfig, "--tools", "", "--allowedTools", `mcp__${tool.replace(/[^\w-]/g, "_")}`]
      : ["--tools", "Bash", "--allowedTools", `Bash(${tool} *)`]),
  ],
  tokens: (printed) => printed.flatMap(({ usage }) => CLAUDE_TOKENS.map((key) => objectOf(usage)[key])),
};

const codex: HarnessAgent = {
  program: "codex",
  args({ tool, mcpConfig, recorded, spool, sanchoHome }) {
    const server = `mcp_servers.${tool.replace(/[^\w-]/g, "_")}`;
    const settings = mcpConfig
      ? [
          `${server}.command=${toml(recorded)}`,
          `${server}.required=true`,
          `${server}.default_tools_approval_mode="approve"`,
          "features.shell_tool=false",
        ]
      : // A login shell would put its own PATH before the wrapper.
        [
          "allow_login_shell=false",
          "features.shell_snapshot=false",
          "sandbox_workspace_write.network_access=true",
        ];
    return [
      ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--ignore-user-config", "--ignore-rules"],
      ...(mcpConfig
        ? ["--sandbox", "read-only"]
        : ["--sandbox", "workspace-write", "--add-dir", spool, "--add-dir", sanchoHome]),
      ...[...settings, 'web_search="disabled"'].flatMap((setting) => ["--config", setting]),
    ];
  },
  tokens: (printed) =>
    printed.flatMap(({ usage }) => [objectOf(usage).input_tokens, objectOf(usage).output_tokens]),
};

const geminiCli: HarnessAgent = {
  program: "gemini",
  validates: true,
  args({ tool, home, work, mcpConfig, recorded }, session) {
    const allowed = mcpConfig
      ? `mcpName = ${toml(tool)}\ntoolName = "*"`
      : `toolName = "run_shell_command"\ncommandPrefix = ${toml(tool)}`;
    const policy = join(home, "policy.toml");
    const rules = [
      `${allowed}\ndecision = "allow"\npriority = 999`,
      'toolName = "*"\ndecision = "deny"\npriority = 998',
    ];
    writeFileSync(policy, rules.map((rule) => `[[rule]]\n${rule}\n`).join("\n"));
    // It takes a server from settings only, and the fresh folder's are the run's own.
    const settings = {
      hooksConfig: { enabled: false },
      ...(mcpConfig && { mcpServers: { [tool]: { command: recorded } } }),
    };
    mkdirSync(join(work, ".gemini"), { recursive: true });
    writeFileSync(join(work, ".gemini", "settings.json"), JSON.stringify(settings));
    return [
      "--output-format",
      "json",
      "--session-id",
      session,
      "--policy",
      policy,
      "--allowed-mcp-server-names",
      tool,
      "--extensions",
      "none",
    ];
  },
  forget({ agentEnv: { GEMINI_CLI_HOME, HOME } }, session) {
    const projects = join(GEMINI_CLI_HOME || HOME || homedir(), ".gemini", "tmp");
    const inside = (folder: string): string[] =>
      existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
    for (const file of inside(projects).flatMap((project) => inside(join(project, "chats"))))
      if (file.includes(`-${session.slice(0, 8)}.json`) && readFileSync(file).includes(session)) rmSync(file);
  },
  env: () => ({ GEMINI_CLI_TRUST_WORKSPACE: "true" }),
  tokens: (printed) =>
    printed
      .flatMap(({ stats }) => Object.values(objectOf(objectOf(stats).models)))
      .map((model) => objectOf(objectOf(model).tokens).total),
};

export const HARNESS_AGENTS: Record<HarnessName, HarnessAgent> = {
  "claude-code": claudeCode,
  codex,
  "gemini-cli": geminiCli,
};

export const harnessAgent =
  (name: HarnessName, model: string | undefined, more: string[] = []): Agent =>
  async ({ prompt, stage, processes, signal, addTokens }) => {
    const harness = HARNESS_AGENTS[name];
    const session = randomUUID();
    const argv = [
      harness.program,
      ...harness.args(stage, session),
      ...(model ? ["--model", model] : []),
      ...more,
    ];
    // A harness lists an MCP server's tools to its model, but nothing tells it of a program.
    const input = stage.mcpConfig
      ? prompt
      : `${prompt}\n\nUse the \`${stage.tool}\` command, which is on PATH.`;
    const env = { ...stage.agentEnv, ...harness.env?.(stage) };
    const exit = await processes.run(argv, { cwd: stage.work, env, input, signal }).finally(async () => {
      if (signal.aborted) await processes.stop();
      harness.forget?.(stage, session);
    });
    const printed = [parseJson(exit.stdout) ?? exit.stdout.split("\n").map(parseJson)]
      .flat()
      .filter(isObject);
    for (const tokens of harness.tokens(printed)) if (typeof tokens === "number") addTokens(tokens);
    if (exit.code === 0) return;
    // Claude Code and Codex give the cause among their JSON.
    const said = printed.map(({ result, error }) => result ?? objectOf(error).message).findLast(Boolean);
    throw new Error(failureOf(harness.program, typeof said === "string" ? { ...exit, stderr: said } : exit));
  };
