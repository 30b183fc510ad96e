import { subjectsOf } from "../../lexicon/shortenings.ts";
import { areSynonyms } from "../../lexicon/verbs.ts";
import { stemsIn, undashed } from "../../lexicon/words.ts";
import { byLikeness, nearest } from "../nearest.ts";
import { type Fault, show } from "../violations/violation.ts";
import { respellings } from "./spelling.ts";

// The one complete answer to a call that could not be forgiven. What it offers is never applied.

const MAX_FAULTS = 8;
const MAX_CHOICES = 12;

function saysTheSame(a: string, b: string): boolean {
  const [ours, theirs] = [stemsIn(a), stemsIn(b)];
  const wordForWord =
    ours.length === theirs.length && ours.every((x) => theirs.some((y) => areSynonyms(x, y)));
  return (
    wordForWord || (ours.length + theirs.length === 2 && subjectsOf(a).some((x) => subjectsOf(b).includes(x)))
  );
}

/** The real names that a wrong one most likely stands for: by spelling, as a slip, or as a synonym. */
export function offersFor({ token, keys, kind, known, allowed }: Fault): string[] {
  const wrong = (kind === "unknown_param" ? keys?.at(-1) : token) ?? "";
  const real = kind === "wrong_type" ? [] : (known ?? allowed ?? []);
  const tiers = [
    respellings(undashed(wrong), real, (name) => [undashed(name)]).map(({ choice }) => choice),
    nearest(wrong, real),
    real.filter((name) => saysTheSame(wrong, name)),
  ];
  return tiers.find((names) => names.length > 0)?.slice(0, 3) ?? [];
}

function explained(fault: Fault): string {
  const { message, allowed, token } = fault;
  const offers = offersFor(fault);
  const choices =
    allowed && allowed.length > MAX_CHOICES ? byLikeness(token ?? "", allowed) : (allowed ?? []);
  const more = choices.length > MAX_CHOICES ? ", …" : "";
  const advice =
    offers.length > 0
      ? `did you mean ${offers.map(show).join(" or ")}?`
      : choices.length > 0 && `choose from ${choices.slice(0, MAX_CHOICES).map(show).join(", ")}${more}`;
  return advice ? `${message.replace(/\.$/, "")} (${advice}).` : message;
}

/** `usage` is of the command that was called, or of the nearest one. */
export function completeAnswer(faults: readonly Fault[], usage: string | null): string | null {
  const sentences = [...new Set(faults.slice(0, 4 * MAX_FAULTS).map(explained))].slice(0, MAX_FAULTS);
  if (sentences.length === 0) return null;
  const more = faults.length > MAX_FAULTS ? [`There are ${faults.length} faults in all.`] : [];
  return ["By the tool's contract:", ...sentences, ...more, ...(usage ? [`Usage: ${usage}`] : [])].join(" ");
}
