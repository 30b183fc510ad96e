import type { Format } from "../format.ts";
import { aiSdk } from "./ai-sdk.ts";
import { anthropicMessages } from "./anthropic-messages.ts";
import { atif } from "./atif.ts";
import { bedrockConverse } from "./bedrock-converse.ts";
import { claudeCode, claudeStreamJson } from "./claude-code.ts";
import { cline } from "./cline.ts";
import { codexExec } from "./codex/exec.ts";
import { codex } from "./codex/rollout.ts";
import { copilotCli } from "./copilot-cli.ts";
import { cursorCli } from "./cursor-cli.ts";
import { geminiApi } from "./gemini-api.ts";
import { geminiCli } from "./gemini-cli.ts";
import { langChain } from "./langchain.ts";
import { langfuse } from "./langfuse.ts";
import { langSmith } from "./langsmith.ts";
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
  cursorCli,
  claudeStreamJson,
  claudeCode,
  codex,
  codexExec,
  geminiCli,
  opencode,
  copilotCli,
  pi,
  atif,
  mcpJsonRpc,
  otlp,
  langfuse,
  langSmith,
  sweAgent,
  openHands,
  cline,
  langChain,
  anthropicMessages,
  openaiChat,
  openaiResponses,
  aiSdk,
  bedrockConverse,
  geminiApi,
  sanchoJsonl,
];
