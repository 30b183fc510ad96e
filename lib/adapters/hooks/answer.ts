import { isObject, type JsonObject } from "../../calls/json.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import type { JsonCall, ShellCall } from "../../runtime/decision.ts";
import { hintsFor, knowsCall } from "../../runtime/hints.ts";
import { decideLine } from "../../runtime/line.ts";
import { localEnvironment } from "../environment.ts";
import { stringifyLike } from "../numbers.ts";
import { spoolDecisions } from "../recorder.ts";
import { Ruling, type Setting } from "../ruling.ts";
import { HARNESS, type HarnessName } from "./harnesses.ts";
import { keepNote, takeNote } from "./kept-notes.ts";
import { toolOf } from "./tool-name.ts";

const POWERSHELL_TOOL = "PowerShell";

type HookCall = ShellCall | JsonCall;

export interface Hook {
  harness: HarnessName;
  bundle: Bundle;
  home: string;
  /** What `parseExact` made the payload of. */
  payloadText?: string;
}

const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

function callOf(
  hook: Hook,
  { tool_name: name, tool_input: input, mcp_context }: JsonObject,
): HookCall | null {
  if (typeof name !== "string" || !isObject(input)) return null;
  if (name !== HARNESS[hook.harness].shellTool && name !== POWERSHELL_TOOL)
    return { tool: toolOf(hook.harness, hook.bundle, name, mcp_context), input };
  const line = text(input.command);
  return line === undefined ? null : { line };
}

/** On Windows only Claude Code has a POSIX shell. */
const runsPowerShell = ({ harness }: Hook, { tool_name: name }: JsonObject): boolean =>
  name === POWERSHELL_TOOL || (process.platform === "win32" && harness !== "claude-code");

/** The same in the hooks before and after a call, for a harness that gives calls no id. */
const noteKey = (payload: JsonObject, input: JsonObject): unknown => [
  payload.session_id,
  payload.tool_name,
  input.command ?? input,
];

function before(
  hook: Hook,
  payload: JsonObject,
  call: HookCall,
  ruling: Ruling<HookCall>,
): JsonObject | null {
  const harness = HARNESS[hook.harness];
  const { decision, note } = ruling;
  if (decision.outcome !== "rewrite") {
    ruling.close();
    return decision.outcome === "reject" ? harness.refuse(note ?? "") : null;
  }
  const input =
    "line" in decision ? { ...(payload.tool_input as JsonObject), command: decision.line } : decision.input;
  const sameTool = "line" in decision || ("tool" in call && call.tool === decision.tool);
  if (!harness.rewrite || !sameTool || !isObject(input)) {
    return harness.refuse(
      ruling.refuseWith(
        "line" in decision
          ? decision.line
          : `${decision.tool} ${stringifyLike(hook.payloadText ?? "", input)}`,
      ),
    );
  }
  ruling.close();
  if (note && harness.notesComeAfter) keepNote(hook.home, noteKey(payload, input), note);
  return harness.rewrite(input, note);
}

function after(hook: Hook, payload: JsonObject, ruling: Ruling<HookCall> | null): JsonObject | null {
  const harness = HARNESS[hook.harness];
  const note = harness.notesComeAfter
    ? takeNote(hook.home, noteKey(payload, payload.tool_input as JsonObject))
    : null;
  const result = ruling && harness.result(payload);
  const advice = result && ruling?.advise(result.failed, result.output);
  const additionalContext = [note, advice].filter(Boolean).join("\n");
  return additionalContext
    ? { hookSpecificOutput: { hookEventName: payload.hook_event_name ?? null, additionalContext } }
    : null;
}

/** Most calls are shell lines or unknown tools, and need not wait for GraphQL's parser to load. */
async function rule(
  call: HookCall,
  bundle: Bundle,
  setting: Setting,
  ran: boolean,
): Promise<Ruling<HookCall> | null> {
  if ("line" in call) {
    // A hint may serve any line, which is then recorded only if the hint is given.
    const knows = ran ? (): boolean => true : knowsCall;
    return Ruling.open(call, { knows, decide: decideLine, hints: hintsFor }, setting);
  }
  if (!knowsCall(bundle, call, setting.environment)) return null;
  return Ruling.open(call, (await import("../judge.ts")).JUDGE, setting);
}

/** What to tell the harness; null leaves the call as it is. */
export async function answerHook(hook: Hook, payload: JsonObject): Promise<JsonObject | null> {
  const harness = HARNESS[hook.harness];
  const event = text(payload.hook_event_name) ?? harness.before;
  const ran = harness.after.includes(event);
  const call = callOf(hook, payload);
  if (!call || (event !== harness.before && !ran)) return null;
  const ruling = await rule(
    call,
    hook.bundle,
    {
      bundle: hook.bundle,
      adapter: "hook",
      environment: {
        ...localEnvironment(text(payload.cwd)),
        ...(runsPowerShell(hook, payload) && { shell: "powershell" }),
      },
      origin: { harness: hook.harness, session: text(payload.session_id), callId: text(payload.tool_use_id) },
      record: (draft) => spoolDecisions(hook, [draft]),
    },
    ran,
  );
  if (ran) return after(hook, payload, ruling);
  return ruling && before(hook, payload, call, ruling);
}
