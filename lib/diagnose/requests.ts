import type { Call } from "../calls/call.ts";
import { type Invocation, type JsonInvocation, requestOf } from "../calls/invocation.ts";
import { guessRoute } from "../calls/requests/http.ts";
import { bodiesIn, replyOf } from "../calls/requests/reply.ts";
import type { Finding } from "./finding.ts";
import { validatorFaults } from "./json/findings.ts";
import type { Fault } from "./json/ground.ts";
import { messageLines } from "./json/unwrap.ts";
import { onlyAssists } from "./programs.ts";

export const isRequest = (invocation: Invocation): invocation is JsonInvocation => "via" in invocation;

/** Headers, curl's own messages and its progress meter. */
const NOT_THE_BODY =
  /^(?:[<>*{}] |HTTP\/|[A-Z][a-z]+(?:-\w+)+: |(?:Server|Date|Vary|Connection): |curl: |[\s\d:.kM-]+$|\s*(?:% Total|Dload))/i;
const MAX_BARE_REPLY = 300;

const sends = (each: Invocation): boolean => isRequest(each) && !each.name.startsWith("GET ");

/** The sentences of a server's answer. */
export const replyLines = (output: string): string[] =>
  messageLines(output.replace(/\}\s*[45]\d\d\s*$/, "}")).filter((line) => !NOT_THE_BODY.test(line));

/** curl exits with 0 whatever the server answers, and many servers refuse in a line of plain text. */
function isRefused({ output }: Call, invocations: Invocation[]): boolean {
  const reply = replyOf(output);
  if (reply !== "unknown" || replyLines(output).join().length > MAX_BARE_REPLY) return reply === "refused";
  const alone = invocations.every((each) => !("argv" in each) || requestOf(each) || onlyAssists(each));
  // What a GET gives is often prose.
  return alone && (invocations.some(sends) || /^(?:invalid|missing|unknown|error|failed)/im.test(output));
}

const isHeld = ({ kind }: Fault): boolean => kind !== "missing_required";

function faultsOf({ input }: JsonInvocation, lines: string[]): Fault[] {
  const faults = validatorFaults(lines, { name: null, input: input ?? undefined }).map((fault) => {
    // Rails, ASP.NET and Gin name a missing key as their own code does.
    const isProper =
      !isHeld(fault) && /^[A-Z][a-z]/.test(fault.token ?? "") && /"[a-z]\w*":/.test(JSON.stringify(input));
    return isProper
      ? { ...fault, token: fault.token?.replace(/./, (letter) => letter.toLowerCase()) ?? null }
      : fault;
  });
  // Each branch of a `oneOf` complains, and only one slip is real.
  const likeliest = faults.find(isHeld) ?? faults[0];
  return likeliest && lines.some((line) => /oneOf|anyOf/.test(line)) ? [likeliest] : faults;
}

/** What the answers to a line's requests say about their queries and bodies. */
export function requestFindings(call: Call, invocations: Invocation[]): Finding[] {
  const requests = invocations.filter(isRequest);
  if (requests.length === 0 || !isRefused(call, invocations)) return [];
  const lines = replyLines(call.output);
  const found = requests.flatMap((invocation) =>
    faultsOf(invocation, lines).map((fault) => ({ ...fault, invocation })),
  );
  // Any request lacks a key that is said to be missing, so the one that holds a fault, or sends a body, is the likelier.
  const likely = [found.filter(isHeld), found.filter(({ invocation }) => sends(invocation)), found];
  const suspects = likely.find((some) => some.length > 0)?.map(({ invocation }) => invocation) ?? [];
  const places = new Set(suspects.map(({ tool, name }) => tool + guessRoute(name)));
  if (places.size <= 1) return found.filter(({ invocation }) => suspects.includes(invocation));
  // Where each request has its answer, their order tells whose the fault is.
  const bodies = bodiesIn(call.output);
  return (bodies.length === requests.length ? requests : []).flatMap((invocation, at) =>
    requestFindings({ ...call, output: bodies[at] ?? "" }, [invocation]),
  );
}
