import { plural } from "../plural.ts";
import type { Savings } from "./savings.ts";

export const isOffered = ({ matches, added }: { matches: number; added: boolean }): boolean =>
  matches > 0 && !added;

/** For a pack that matches: "would have absorbed 2 mistakes, saving 1 retry". */
export function describeSavings({ absorbed, answered, retriesSaved, tokensSaved }: Savings): string {
  const saved = [
    retriesSaved >= 0.5 && plural(retriesSaved, "retry", "retries"),
    tokensSaved > 0 && `about ${plural(tokensSaved, "token")}`,
  ].filter(Boolean);
  const deeds = [
    absorbed > 0 &&
      `absorbed ${plural(absorbed, "mistake")}${saved.length > 0 ? `, saving ${saved.join(" and ")}` : ""}`,
    answered > 0 && `answered ${plural(answered, "mistake")} with a hint`,
  ];
  return `would have ${deeds.filter(Boolean).join(", and ")}`;
}
