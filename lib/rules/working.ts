import { type Command, parse, type Statement } from "unbash";
import type { Call } from "../calls/call.ts";
import { type Invocation, type JsonInvocation, requestsOf, shellInvocations } from "../calls/invocation.ts";
import { replyOf } from "../calls/requests/reply.ts";
import { MAY_NEST, wordsOf } from "../calls/shell.ts";
import type { Diagnosis } from "../diagnose/mistake.ts";
import { isLookUp } from "../diagnose/programs.ts";
import { programIs } from "../lexicon/programs.ts";
import { findDecisionTag } from "../runtime/record.ts";

const COMPLAINT = /^[^\n]{0,80}\b(error|fatal|usage|invalid|unknown|unrecognized|not found)\b/im;
/** With no operator the exit code is the one command's own, and the line need not be parsed again. */
const ONE_COMMAND = /^[^|&;<>(){}`!\n]*$/;

/** `vouched`: the line's exit 0 is this command's too. `heard`: had it complained, the output would show it. */
interface Sight {
  vouched: boolean;
  heard: boolean;
}

const joinsErrors = ({ redirects }: Command): boolean =>
  redirects.some((redirect) => redirect.type === "Redirect" && redirect.operator === ">&");

/** A complaint comes first, so `| head` shows it, where `| grep` or `| wc` would not. */
const showsStart = (node: Statement["command"]): boolean =>
  node.type === "Command" && programIs(node.name?.value ?? "", "showsStart");

function hidesErrors(command: Command): boolean {
  const { redirects } = command;
  const targets = redirects.flatMap((redirect) => (redirect.type === "Redirect" ? [redirect] : []));
  const toFile = targets.filter(({ operator }) => operator.includes(">") && operator !== ">&");
  const joined = joinsErrors(command);
  return toFile.some(
    ({ operator, descriptor }) =>
      joined || operator.startsWith("&") || (descriptor?.type === "FileDescriptor" && descriptor.value === 2),
  );
}

function inList(statements: readonly Statement[], sight: Sight): Command[] {
  return statements.flatMap(({ command, background }, index) =>
    background
      ? []
      : accepted(command, { ...sight, vouched: sight.vouched && index === statements.length - 1 }),
  );
}

/** The commands that surely ran and drew no complaint. Branches and fallbacks may never have run. */
function accepted(node: Statement["command"], sight: Sight): Command[] {
  const masked = { ...sight, vouched: false };
  switch (node.type) {
    case "Command":
      return sight.vouched || (sight.heard && !hidesErrors(node)) ? [node] : [];
    case "Pipeline": {
      const last = node.prefixes.some(({ type }) => type === "Negation") ? -1 : node.commands.length - 1;
      return node.commands.flatMap((part, index) => {
        const piped = node.operators[index] === "|&" || (part.type === "Command" && joinsErrors(part));
        const filtered = piped && !node.commands.slice(index + 1).every(showsStart);
        return accepted(part, index === last ? sight : { vouched: false, heard: sight.heard && !filtered });
      });
    }
    case "AndOr": {
      const fallback = node.operators.indexOf("||");
      const certain = fallback < 0 ? node.commands : node.commands.slice(0, fallback + 1);
      return certain.flatMap((part) => accepted(part, fallback < 0 ? sight : masked));
    }
    case "Subshell":
    case "BraceGroup":
      return inList(node.body.commands, sight);
    case "For":
    case "While":
      return inList(node.body.commands, masked);
    case "Redirected":
      return accepted(node.command, { ...sight, heard: false });
    default:
      return [];
  }
}

function acceptedArgvs(line: string, sight: Sight): string[] {
  try {
    return inList(parse(line).commands, sight).flatMap((command) => {
      const text = line.slice(command.pos, command.end);
      const inner = MAY_NEST.test(text)
        ? shellInvocations(text)
        : shellInvocations(line, 0, [wordsOf(command)]);
      // Of a nested script or a substitution, the exit code speaks for one part at most.
      return (sight.heard || inner.length === 1 ? inner : []).map(({ argv }) => JSON.stringify(argv));
    });
  } catch {
    return [];
  }
}

/** The invocations of a call that the tool is known to have accepted as they were written. */
export function workingInvocations(call: Call, diagnosis: Diagnosis): Invocation[] {
  const accepted = acceptedInvocations(call, diagnosis);
  const requests = requestsOf(accepted);
  const reply = requests.length > 0 && replyOf(call.output);
  // curl exits with 0 whatever the server answers, so only the answer vouches for its request.
  const vouched = ({ via, input }: JsonInvocation): boolean =>
    input !== null && (via === "curl" ? reply === "accepted" : reply !== "refused");
  return [...accepted, ...requests.filter(vouched)];
}

function acceptedInvocations(call: Call, diagnosis: Diagnosis): Invocation[] {
  if (call.status !== "ok" || diagnosis.mistakes.length > 0) return [];
  // A note from the runtime means that the call worked only once it was rewritten.
  if (findDecisionTag(call.output)) return [];
  // A parser may print its help and exit 0 before it looks at the other arguments.
  const candidates = diagnosis.invocations.filter((each) => !("argv" in each && isLookUp(each)));
  if (call.commands.length === 0) return diagnosis.failure ? [] : candidates;
  if (
    call.commands.length === 1 &&
    diagnosis.invocations.length === 1 &&
    ONE_COMMAND.test(call.commands[0] ?? "")
  )
    return candidates.filter((invocation) => "argv" in invocation);
  const sight = { vouched: true, heard: !diagnosis.failure && !COMPLAINT.test(call.output) };
  const proven = new Set(call.commands.flatMap((line) => acceptedArgvs(line, sight)));
  return candidates.filter(
    (invocation) => "argv" in invocation && proven.has(JSON.stringify(invocation.argv)),
  );
}
