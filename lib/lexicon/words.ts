// The runtime imports this module and destructive.ts, so they hold no large table.

export const setOf = (words: string): Set<string> =>
  new Set(words.replaceAll("\n", " ").split(" ").filter(Boolean));

/** The lower-case words of a name, however it joins them: `--per-page`, `perPage`, `PER_PAGE`. */
export function wordsIn(name: string): string[] {
  const spaced = name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, " ").toLowerCase();
  return spaced.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

/** A name as it is compared and built: lower-case words with `-` between them. */
export const keyOf = (name: string): string => wordsIn(name).join("-");

/** A name less its letter case and separators. */
export const squash = (name: string): string => wordsIn(name).join("") || name;

const IRREGULAR = new Map([
  ["people", "person"],
  ["children", "child"],
  ["indices", "index"],
  ["analyses", "analysis"],
  ["diagnoses", "diagnosis"],
]);
const ENDS_IN_S = setOf("alias canvas lens series species news https dns tls gps");
const ENDS_IN_E = setOf("caches niches cookies movies ties");

/** Of a lower-case word. `status`, `class` and `analysis` are singular already. */
export function singular(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  if (word.length < 3 || ENDS_IN_S.has(word) || !/[^su]s$/.test(word) || word.endsWith("sis")) return word;
  if (ENDS_IN_E.has(word)) return word.slice(0, -1);
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(ss|x|ch|sh|[^aeo]us|alias)es$/.test(word) && word !== "uses" ? -2 : -1);
}

export function plural(word: string): string {
  if (singular(word) !== word) return word;
  if (word.endsWith("sis")) return `${word.slice(0, -2)}es`;
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

/** `--pullNumber`, `pull_number` and `pull-numbers` all give `pull`, `number`. */
export const stemsIn = (name: string): string[] => wordsIn(name).map(singular);

export const hasPlural = (name: string): boolean => wordsIn(name).some((word) => singular(word) !== word);

export const undashed = (name: string): string => name.replace(/^-+/, "");
