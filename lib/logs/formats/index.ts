import type { Format } from "../format.ts";
import { anthropicMessages } from "./anthropic-messages.ts";
import { atif } from "./atif.ts";
import { claudeCode, claudeStreamJson } from "./claude-code.ts";
import { codex } from "./codex/rollout.ts";
import { copilotCli } from "./copilot-cli.ts";
import { geminiCli } from "./gemini-cli.ts";
import { mcpJsonRpc } from "./mcp-jsonrpc.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import { opencode } from "./opencode.ts";
import { otlp } from "./otlp/file.ts";
import { pi } from "./pi.ts";
import { sanchoJsonl } from "./sancho.ts";

/** The first format to recognise a record reads the file, so the least distinctive come last. */
export const FORMATS: Format[] = [
  claudeStreamJson,
  claudeCode,
  codex,
  geminiCli,
  opencode,
  copilotCli,
  pi,
  atif,
  mcpJsonRpc,
  otlp,
  anthropicMessages,
  openaiChat,
  openaiResponses,
  sanchoJsonl,
];
