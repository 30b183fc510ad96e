import { ANY_VALUE, keyOf } from "../filing.ts";
import type { Shelf } from "../rulebook.ts";
import { type EntryOf, findRules, type Scene } from "../run.ts";

export interface Hit {
  entry: EntryOf<"reject">;
  /** The value, or the item of a comma list, that the rule's `values` names. */
  item: string | undefined;
}

/** The reject rules whose conditions are met by the texts found at a site. `literal` texts hold no expansion. */
export function findHits(
  scene: Scene,
  sites: (shelf: Shelf) => readonly string[],
  texts: readonly string[],
  literal: readonly string[],
  expansions: readonly string[] = [],
): Hit[] {
  const items = new Set<string | undefined>().add(undefined);
  for (const text of literal) {
    items.add(text);
    if (text.includes(",")) for (const item of text.split(",")) items.add(item.trim());
  }
  const hits: Hit[] = [];
  for (const item of items) {
    const keys = (shelf: Shelf): string[] => sites(shelf).map((site) => keyOf("reject", site, item));
    for (const entry of findRules(scene, "reject", keys)) {
      const { contains, expansion } = entry.rule;
      const holds = (text: string): boolean =>
        expansion ? text.startsWith(contains ?? "") : text.includes(contains ?? "");
      if (contains === undefined || (expansion ? expansions : texts).some(holds)) hits.push({ entry, item });
    }
  }
  return hits;
}

/** Whether any reject rule without a `param` looks at values, so that they are worth gathering. */
export function looksEverywhere({ shelves }: Scene): boolean {
  return shelves.some((shelf) => shelf.sites.has(ANY_VALUE));
}

const WHOLE = keyOf("reject");

/** Whether any reject rule has no `param`. */
export const refusesWhole = (scene: Scene): boolean =>
  looksEverywhere(scene) || scene.shelves.some((shelf) => shelf.entries.has(WHOLE));

export function replaceItem(list: string, item: string, choice: string): string {
  if (list === item) return choice;
  return list
    .split(",")
    .map((other) => (other.trim() === item ? choice : other))
    .join(",");
}
