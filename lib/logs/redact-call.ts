import type { Call } from "../calls/call.ts";
import { type Fields, MARK_LENGTH, markOf } from "../calls/fields.ts";
import { keyedMarksIn } from "../calls/placeholders.ts";
import { perValue } from "../memo.ts";
import type { Redactor } from "./redact.ts";
import { printedSecret } from "./secrets/printed.ts";

const EACH_MARK = new RegExp(`.{${MARK_LENGTH}}`, "g");

function redactFields({ paths, sample }: Fields, redact: Redactor): Fields {
  // A value's mark is a digest too.
  const telling = new Set(redact.known?.secrets.map(markOf));
  const kept = (marks: string): string =>
    telling.size > 0 ? marks.replace(EACH_MARK, (mark) => (telling.has(mark) ? "" : mark)) : marks;
  return {
    paths: Object.fromEntries(
      Object.entries(paths).map(([path, [size, count, marks]]) => [
        redact.label(path),
        [size, count, kept(marks)],
      ]),
    ),
    sample: redact.json(sample),
  };
}

/** Redacts what a caller or a tool wrote. `redact` is that of the call's session. */
function redactTexts<Kept extends Call>(call: Kept, redact: Redactor): Kept {
  redact.known?.add(printedSecret(call, call.output));
  return {
    ...call,
    commands: call.commands.map((line) => redact.text(line)),
    input: redact.input(call.input, call.name),
    output: redact.text(call.output),
    fields: call.fields && redactFields(call.fields, redact),
  };
}

/** Every text in some JSON, keys and numbers too. */
export function textsIn(value: unknown, texts: string[] = []): string[] {
  if (typeof value === "string" || typeof value === "number") texts.push(String(value));
  else if (Array.isArray(value)) for (const item of value) textsIn(item, texts);
  else if (typeof value === "object" && value !== null) textsIn(Object.entries(value), texts);
  return texts;
}

export const textsOf = (call: Call): string[] =>
  textsIn([call.commands, call.input, call.output, call.fields?.sample]);

export const marksOfCall = ({ commands, input, output }: Call): string[] =>
  [...commands, output, input === null ? "" : JSON.stringify(input)].flatMap(keyedMarksIn);

/** Takes out the secrets that the session has shown since the call was redacted. */
export function withoutEchoes<Kept extends Call>(call: Kept, redact: Redactor): Kept {
  const { known } = redact;
  if (!known?.count) return call;
  return textsOf(call).some((text) => known.isIn(text)) ? redactTexts(call, redact) : call;
}

const IDS = ["id", "session", "agent", "batch"] as const;
const LABELS = ["harness", "harnessVersion", "model", "project", "remote", "server", "name"] as const;

/** Redacts calls that are made already: those that a sender has read, or that are stored. */
export function redactCalls<Kept extends Call>(calls: Kept[], redactor: Redactor): Kept[] {
  // Labels repeat on every call.
  const label = perValue((text: string) => redactor.label(text));
  return calls
    .map((call) => {
      const own = redactor.of(call.session);
      const redacted = redactTexts(call, own);
      for (const name of LABELS) if (call[name]) redacted[name] = label(call[name]);
      for (const name of IDS)
        if (call[name] && label(call[name]) !== call[name]) redacted[name] = redactor.id(call[name]);
      return { redacted, own };
    })
    .map(({ redacted, own }) => withoutEchoes(redacted, own));
}
