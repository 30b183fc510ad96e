import { stripVTControlCharacters } from "node:util";
import type { Call, CallStatus } from "../calls/call.ts";
import { type Fields, fieldsOf } from "../calls/fields.ts";
import { type Json, parseJson } from "../calls/json.ts";
import { withoutDigests } from "../calls/placeholders.ts";
import { mayLookUp } from "../diagnose/programs.ts";
import { findDecisionTag } from "../runtime/record.ts";
import type { Redactor } from "./redact.ts";
import { withoutEchoes } from "./redact-call.ts";
import { printedSecret } from "./secrets/printed.ts";
import { commandsOf, targetOf } from "./tools.ts";
import { cutText, type OutputKind, trimInput, trimOutput } from "./trim.ts";

type Optional = "agent" | "batch" | "time" | "harnessVersion" | "model" | "project" | "server" | "release";

/** A call as a reader found it: nothing is redacted, cut or unwrapped yet. */
export interface Draft
  extends Pick<Call, "id" | "session" | "harness" | "name">,
    Partial<Pick<Call, Optional | "remote" | "keyHoldsNoText">> {
  input: Json;
  /** Where the reader knows better than the tool's name which shell lines ran. */
  commands?: string[];
  /** Where the reader knows better than the id what makes the call the same call. */
  key?: string;
}

export interface Result {
  status: CallStatus;
  output: string;
  exitCode?: number | null;
  /** Characters in the real output, where the log holds only a preview. */
  size?: number;
  /** Characters that the model was given, where the log holds more. */
  shown?: number;
  /** When the result came. */
  time?: number | null;
  durationMs?: number | null;
}

const NAME_LENGTH = 200;
const PATH_LENGTH = 500;
const COMMAND_LENGTH = 32_000;
const MAX_COMMANDS = 200;
const LARGE_RESULT = 1000;
const MAX_MEASURED = 2_000_000;
const MAX_INTEGER = 2 ** 31 - 1;

/** What fits an integer column. */
export function countOf(value: number | null | undefined): number | null {
  return typeof value === "number" && value >= 0 && value <= MAX_INTEGER ? Math.round(value) : null;
}

/** Turns drafts into calls that are safe to store. */
export class CallMaker {
  /** Sessions, models and projects repeat on every call. */
  private readonly labels = new Map<string, string>();

  constructor(readonly redactor: Redactor) {}

  label(text: string | null | undefined, length = NAME_LENGTH): string | null {
    if (!text) return null;
    if (text.length > length) return withoutDigests(cutText(text, length, this.redactor));
    const known = this.labels.get(text);
    if (known !== undefined) return known;
    const label = this.redactor.label(text);
    if (this.labels.size > 1000) this.labels.clear();
    this.labels.set(text, label);
    return label;
  }

  private id(text: string | null | undefined): string | null {
    const label = this.label(text);
    return text && label !== text && text.length <= NAME_LENGTH ? this.redactor.id(text) : label;
  }

  call(draft: Draft, key: string, position: number): Call {
    const target = targetOf(draft.server ?? null, draft.name, draft.input);
    const commands = (draft.commands ?? commandsOf(target)).slice(0, MAX_COMMANDS);
    const session = this.id(draft.session) || "unnamed";
    const redactor = this.redactor.of(session);
    return {
      key,
      id: draft.id === key ? key : this.id(draft.id),
      session,
      agent: this.id(draft.agent),
      position,
      batch: this.id(draft.batch),
      time: draft.time ?? null,
      harness: this.label(draft.harness) || "agent",
      harnessVersion: this.label(draft.harnessVersion),
      model: this.label(draft.model),
      project: this.label(draft.project, PATH_LENGTH),
      ...(draft.remote && { remote: this.label(draft.remote) }),
      server: this.label(target.server),
      name: this.label(target.name),
      commands: commands.map((line) => cutText(line, COMMAND_LENGTH, redactor)),
      input: commands.length > 0 ? null : trimInput(target.input, redactor, target.name),
      status: "unknown",
      exitCode: null,
      output: "",
      outputSize: 0,
      durationMs: null,
      tokens: null,
      release: countOf(draft.release),
      decision: null,
      ...(draft.keyHoldsNoText && { keyHoldsNoText: true }),
    };
  }

  /** `shellInput` is the JSON that a shell call's commands were taken from. */
  complete(call: Call, result: Result, shellInput: Json): void {
    const redactor = this.redactor.of(call.session);
    if (shellInput !== null && result.status === "failed" && INPUT_REFUSED.test(result.output)) {
      // The harness refused the JSON, so no command ran, and the mistake is in the JSON.
      call.commands = [];
      call.input = trimInput(shellInput, redactor);
    }
    const text = result.output.includes("\x1b") ? stripVTControlCharacters(result.output) : result.output;
    const kind = outputKind(call, result.status, text);
    const elapsed = result.time && call.time ? result.time - call.time : null;
    const exitCode = result.exitCode ?? null;
    call.status = result.status;
    // Windows reports a crash as an unsigned 32-bit number.
    call.exitCode = exitCode === null ? null : exitCode | 0;
    redactor.known?.add(printedSecret(call, text));
    call.output = trimOutput(text, kind, redactor);
    call.outputSize = countOf(result.size) ?? result.output.length;
    const cut = call.outputSize - (result.shown ?? result.output.length);
    if (cut > 0 || call.outputCut) call.outputCut = Math.max(0, cut);
    const fields = kind === "ok" && call.server !== null && cut <= 0 ? fieldsIn(text, redactor) : null;
    if (fields || call.fields) call.fields = fields;
    call.durationMs = countOf(result.durationMs ?? elapsed);
    call.time ??= result.time ?? null;
    if (kind !== "content") Object.assign(call, findDecisionTag(text));
  }

  /** A call may hold a secret that only its result, or a later call, showed to be one. */
  finished(call: Call): Call {
    return withoutEchoes(call, this.redactor.of(call.session));
  }
}

function fieldsIn(text: string, redactor: Redactor): Fields | null {
  const isLarge = text.length >= LARGE_RESULT && text.length <= MAX_MEASURED && /^\s*[{[]/.test(text);
  const result = isLarge ? parseJson(text) : undefined;
  return result === undefined ? null : fieldsOf(redactor.json(result));
}

const INPUT_REFUSED =
  /^(?:<tool_use_error>)?(?:InputValidationError|failed to parse function arguments|Validation failed for tool|The \w+ tool was called with invalid arguments|params(?:\/\S+)? must )/;
const FILE_TOOL = /^(?:read|view|write|edit|multiedit|grep|glob|read_many_files|webfetch|task|agent)$/i;
const USAGE = /(?:usage|synopsis)\b(?<=^ {0,4}(?:usage|synopsis))/im;

function outputKind(call: Call, status: CallStatus, text: string): OutputKind {
  const succeeded = status === "ok";
  if (succeeded && call.server === null && FILE_TOOL.test(call.name ?? "")) return "content";
  if (call.commands.some(mayLookUp)) return "help";
  if (USAGE.test(succeeded ? text.slice(0, 1000) : text)) return "help";
  return succeeded ? "ok" : call.commands.length > 0 ? "failed" : "failedJson";
}
