import type { Call } from "../calls/call.ts";
import type { Invocation, JsonInvocation } from "../calls/invocation.ts";
import { guessRoute } from "../calls/requests/http.ts";
import { replyOf } from "../calls/requests/reply.ts";
import type { Finding } from "./finding.ts";
import { validatorFaults } from "./json/findings.ts";
import { messageLines } from "./json/unwrap.ts";

export const isRequest = (invocation: Invocation): invocation is JsonInvocation => "via" in invocation;

/** Headers, curl's own messages and its progress meter. */
const NOT_THE_BODY =
  /^(?:[<>*{}] |HTTP\/|[A-Z][a-z]+(?:-\w+)+: |(?:Server|Date|Vary|Connection): |curl: |[\s\d:.kM-]+$|\s*(?:% Total|Dload))/i;
const MAX_BARE_REPLY = 300;

const sends = ({ name }: JsonInvocation): boolean => !name.startsWith("GET ");

/** The sentences of a server's answer. */
export const replyLines = (output: string): string[] =>
  messageLines(output.replace(/\}\s*[45]\d\d\s*$/, "}")).filter((line) => !NOT_THE_BODY.test(line));

/** curl exits with 0 whatever the server answers, and many servers refuse in a line of plain text. */
function mayBeRefused({ status, output }: Call, requests: JsonInvocation[]): boolean {
  const reply = replyOf(output);
  if (status === "failed" || reply === "refused") return true;
  const bare = reply === "unknown" && replyLines(output).join().length < MAX_BARE_REPLY;
  // What a GET gives is often prose.
  return bare && (requests.some(sends) || /^(?:invalid|missing|unknown|error|failed)/im.test(output));
}

const isHeld = ({ kind }: Pick<Finding, "kind">): boolean => kind !== "missing_required";

/** What the answers to a line's requests say about their queries and bodies. */
export function requestFindings(call: Call, invocations: Invocation[]): Finding[] {
  const requests = invocations.filter(isRequest);
  if (requests.length === 0 || !mayBeRefused(call, requests)) return [];
  const lines = replyLines(call.output);
  const found = requests.map((invocation): Finding[] => {
    const faults = validatorFaults(lines, { name: null, input: invocation.input ?? undefined });
    // Each branch of a `oneOf` complains, and only one slip is real.
    const likeliest = faults.find(isHeld) ?? faults[0];
    return (likeliest && /oneOf|anyOf/.test(call.output) ? [likeliest] : faults).map((fault) => ({
      ...fault,
      invocation,
    }));
  });
  // Any request lacks a key that is said to be missing, so the one that holds the fault is the likelier.
  const holding = found.filter((own) => own.some(isHeld));
  const sending = found.filter((own) =>
    own.some(({ invocation }) => isRequest(invocation) && sends(invocation)),
  );
  const suspects = [holding, sending, found].find((some) => some.length > 0) ?? [];
  const places = new Set(
    suspects
      .flat()
      .map(({ invocation }) => isRequest(invocation) && invocation.tool + guessRoute(invocation.name)),
  );
  return places.size === 1 ? suspects.flat() : [];
}
