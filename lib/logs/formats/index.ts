import type { Format } from "../format.ts";
import { aiSdk } from "./ai-sdk.ts";
import { anthropicMessages } from "./anthropic-messages.ts";
import { atif } from "./atif.ts";
import { claudeCode, claudeStreamJson } from "./claude-code.ts";
import { cline } from "./cline.ts";
import { codex } from "./codex/rollout.ts";
import { copilotCli } from "./copilot-cli.ts";
import { geminiCli } from "./gemini-cli.ts";
import { mcpJsonRpc } from "./mcp-jsonrpc.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import { opencode } from "./opencode.ts";
import { openHands } from "./openhands.ts";
import { otlp } from "./otlp/file.ts";
import { pi } from "./pi.ts";
import { sanchoJsonl } from "./sancho.ts";
import { sweAgent } from "./swe-agent.ts";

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
  sweAgent,
  openHands,
  cline,
  anthropicMessages,
  openaiChat,
  openaiResponses,
  aiSdk,
  sanchoJsonl,
];
