import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { codexExitCode } from "./codex-transcript.ts";

export const HARNESSES = ["claude-code", "codex", "gemini-cli"] as const;
export type HarnessName = (typeof HARNESSES)[number];

/** How one harness names its events and wants its answers. No answer here can grant a permission. */
export interface Harness {
  title: string;
  before: string;
  /** The events that follow a call. Any but the first is wanted only for a shell line. */
  after: string[];
  shellTool: string;
  /** Null where a rewrite is only taken together with an approval. */
  rewrite: ((input: JsonObject, note: string | null) => JsonObject) | null;
  /** The note of a rewrite can only reach the model after the call. */
  notesComeAfter?: boolean;
  refuse(reason: string): JsonObject;
  /** How the call ended, `failed` only where that is known; null where no hint would be heard. */
  result(payload: JsonObject): { failed: boolean; output: string } | null;
  /** `variable` names the folder itself, and `homeVariable` the one that holds it. */
  settings: { folder: string; variable?: string; homeVariable?: string; file: string; timeout: number };
}

const textOf = (value: Json | undefined): string =>
  typeof value === "string" ? value : JSON.stringify(value ?? "");

const deny = (reason: string): JsonObject => ({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: reason,
  },
});

/** For a payload that shows a shell line's failure only in its text. */
const NONZERO_EXIT = /^(Exit code:|Process exited with code) -?[1-9]/im;

export const HARNESS: Record<HarnessName, Harness> = {
  "claude-code": {
    title: "Claude Code",
    before: "PreToolUse",
    after: ["PostToolUseFailure", "PostToolUse"],
    shellTool: "Bash",
    // With no `permissionDecision`, the user's own permission rules judge the rewritten call.
    rewrite: (updatedInput, note) => ({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        updatedInput,
        ...(note && { additionalContext: note }),
      },
    }),
    refuse: deny,
    result: ({ error, is_interrupt, tool_response: response }) => {
      if (error !== undefined) return is_interrupt ? null : { failed: true, output: textOf(error) };
      const streams = isObject(response) ? [response.stdout, response.stderr] : [];
      return { failed: false, output: streams.map(textOf).join("\n") };
    },
    settings: { folder: ".claude", variable: "CLAUDE_CONFIG_DIR", file: "settings.json", timeout: 10 },
  },
  codex: {
    title: "Codex",
    before: "PreToolUse",
    after: ["PostToolUse"],
    shellTool: "Bash",
    rewrite: null,
    refuse: deny,
    result: (payload) => {
      const response = payload.tool_response;
      const output = textOf(response);
      const flagged = isObject(response) && (response.isError || response.exit_code);
      return { failed: Boolean(codexExitCode(payload) ?? (flagged || NONZERO_EXIT.test(output))), output };
    },
    settings: { folder: ".codex", variable: "CODEX_HOME", file: "hooks.json", timeout: 10 },
  },
  "gemini-cli": {
    title: "Gemini CLI",
    before: "BeforeTool",
    after: ["AfterTool"],
    shellTool: "run_shell_command",
    rewrite: (input, note) => ({
      hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: input },
      ...(note && { systemMessage: note }),
    }),
    notesComeAfter: true,
    refuse: (reason) => ({ decision: "deny", reason }),
    result: ({ tool_response: response, mcp_context: server }) => {
      // It drops what a hook adds to an MCP tool's error, and a hint that nobody saw must not be counted.
      if (!isObject(response) || (server && response.error)) return null;
      const text = textOf(response.llmContent);
      const { error } = response;
      if (!error) return { failed: NONZERO_EXIT.test(text), output: text };
      return { failed: true, output: `${text}\n${textOf(isObject(error) ? error.message : error)}` };
    },
    settings: { folder: ".gemini", homeVariable: "GEMINI_CLI_HOME", file: "settings.json", timeout: 10_000 },
  },
};

/** `claude` and `gemini`, the programs' own names, are taken too. */
export const harnessNamed = (name: string): HarnessName | undefined =>
  HARNESSES.find((known) => known === name || known.split("-")[0] === name);
