import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { codexExitCode } from "./codex-transcript.ts";

export const HARNESSES = ["claude-code", "codex", "gemini-cli"] as const;
export type HarnessName = (typeof HARNESSES)[number];

/** How one harness names its events and wants its answers. No answer here can grant a permission. */
export interface Harness {
  title: string;
  before: string;
  after: string;
  shellTool: string;
  /** Null where a rewrite is only taken together with an approval. */
  rewrite: ((input: JsonObject, note: string | null) => JsonObject) | null;
  /** The note of a rewrite can only reach the model after the call. */
  notesComeAfter?: boolean;
  refuse(reason: string): JsonObject;
  /** The error text in an `after` payload; null unless the call is known to have failed. */
  failure(payload: JsonObject): string | null;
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
    after: "PostToolUseFailure",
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
    failure: ({ error, is_interrupt }) => (is_interrupt ? null : textOf(error)),
    settings: { folder: ".claude", variable: "CLAUDE_CONFIG_DIR", file: "settings.json", timeout: 10 },
  },
  codex: {
    title: "Codex",
    before: "PreToolUse",
    after: "PostToolUse",
    shellTool: "Bash",
    rewrite: null,
    refuse: deny,
    failure: (payload) => {
      const response = payload.tool_response;
      const exitCode = codexExitCode(payload);
      if (exitCode !== null) return exitCode === 0 ? null : textOf(response);
      const flagged = isObject(response) && (response.isError || response.exit_code);
      return flagged || NONZERO_EXIT.test(textOf(response)) ? textOf(response) : null;
    },
    settings: { folder: ".codex", variable: "CODEX_HOME", file: "hooks.json", timeout: 10 },
  },
  "gemini-cli": {
    title: "Gemini CLI",
    before: "BeforeTool",
    after: "AfterTool",
    shellTool: "run_shell_command",
    rewrite: (input, note) => ({
      hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: input },
      ...(note && { systemMessage: note }),
    }),
    notesComeAfter: true,
    refuse: (reason) => ({ decision: "deny", reason }),
    failure: ({ tool_response: response, mcp_context: server }) => {
      // It drops what a hook adds to an MCP tool's error, and a hint that nobody saw must not be counted.
      if (!isObject(response) || (server && response.error)) return null;
      const text = textOf(response.llmContent);
      if (response.error)
        return `${text}\n${textOf(isObject(response.error) ? response.error.message : response.error)}`;
      return NONZERO_EXIT.test(text) ? text : null;
    },
    settings: { folder: ".gemini", homeVariable: "GEMINI_CLI_HOME", file: "settings.json", timeout: 10_000 },
  },
};

/** `claude` and `gemini`, the programs' own names, are taken too. */
export const harnessNamed = (name: string): HarnessName | undefined =>
  HARNESSES.find((known) => known === name || known.split("-")[0] === name);
