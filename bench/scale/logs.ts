import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { filler, type MadeSession, makeSession, seeded } from "./calls.ts";

const lines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");

function claudeCode({ id: sessionId, project: cwd, model, calls }: MadeSession): string {
  const random = seeded(calls.length);
  return lines(
    calls.flatMap(({ id, time: timestamp, command, name, input, failed, output }) => {
      const base = {
        parentUuid: id,
        isSidechain: false,
        cwd,
        sessionId,
        version: "2.1.100",
        uuid: id,
        timestamp,
      };
      const reply = (block: object): object => ({
        ...base,
        type: "assistant",
        message: {
          model,
          id: `msg_${id}`,
          role: "assistant",
          content: [block],
          usage: { input_tokens: 3, output_tokens: 120 },
        },
      });
      const content = failed ? `Exit code 2\n${output}` : output;
      const result = { tool_use_id: `toolu_01${id}`, type: "tool_result", content, is_error: failed };
      return [
        reply({ type: "text", text: filler(400, random) }),
        reply({ type: "tool_use", id: `toolu_01${id}`, name: name ?? "Bash", input: input ?? { command } }),
        {
          ...base,
          type: "progress",
          data: { type: "hook_progress", hookEvent: "PostToolUse", command: "callback" },
        },
        {
          ...base,
          type: "user",
          message: { role: "user", content: [result] },
          toolUseResult: { stdout: output },
        },
      ];
    }),
  );
}

function codex({ id, project: cwd, model, calls }: MadeSession): string {
  const random = seeded(calls.length);
  const timestamp = calls[0]?.time;
  return lines([
    {
      timestamp,
      type: "session_meta",
      payload: { id, cwd, cli_version: "0.130.0", originator: "codex_cli_rs" },
    },
    { timestamp, type: "turn_context", payload: { model, cwd } },
    ...calls.flatMap((call, index) => {
      const item = (payload: object): object => ({ timestamp: call.time, type: "response_item", payload });
      const cmd = call.command ?? `sed -n 1,200p ${(call.input as { file_path: string }).file_path}`;
      const output = `Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code ${call.failed ? 2 : 0}\nOutput:\n${call.output}`;
      const info = { total_token_usage: { input_tokens: 900 * index, output_tokens: 120 * index } };
      return [
        item({ type: "reasoning", summary: [], encrypted_content: filler(2000, random) }),
        item({
          type: "function_call",
          name: "exec_command",
          arguments: JSON.stringify({ cmd }),
          call_id: `call_${call.id}`,
        }),
        item({ type: "function_call_output", call_id: `call_${call.id}`, output }),
        { timestamp: call.time, type: "event_msg", payload: { type: "token_count", info } },
      ];
    }),
  ]);
}

// With it a call takes about 7 kB of log, as in real transcripts.
const TRANSCRIPT_OUTPUT = 2600;

/** Claude Code and Codex logs, a session to a file; or, with `oneFile`, Claude Code's in a single file. */
export function writeTranscripts(folder: string, bytes: number, oneFile = false): string {
  mkdirSync(folder, { recursive: true });
  for (let number = 0, written = 0; written < bytes; number++) {
    const text = (oneFile || number % 5 < 3 ? claudeCode : codex)(makeSession(number, TRANSCRIPT_OUTPUT));
    appendFileSync(join(folder, `${oneFile ? "all" : number}.jsonl`), text);
    written += text.length;
  }
  return folder;
}

interface OwnLog {
  calls: number;
  firstSession?: number;
  /** Writes only this program's calls, of those that would have been written. */
  only?: string;
}

/** Calls in Sancho's own format, a hundred sessions to a file. Gives how many it wrote. */
export function writeOwnLogs(folder: string, { calls, firstSession = 0, only }: OwnLog): number {
  mkdirSync(folder, { recursive: true });
  let written = 0;
  for (let number = firstSession, made = 0; made < calls; number++) {
    const { id: session, project, model, calls: all } = makeSession(number, 200);
    made += all.length;
    const records = all
      .filter(({ command }) => !only || command?.startsWith(`${only} `))
      .map(({ name, failed, ...call }) => ({
        ...call,
        session,
        project,
        model,
        ...(name ? { tool: name, isError: failed } : { exitCode: failed ? 2 : 0 }),
      }));
    appendFileSync(join(folder, `${Math.floor(number / 100)}.jsonl`), lines(records));
    written += records.length;
  }
  return written;
}
