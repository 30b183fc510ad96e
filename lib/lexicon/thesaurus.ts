/** Words for one meaning. */
export interface Sense {
  /** Any of them may be the real name, and any a guess at it. The commonest come first. */
  names: string[];
  /** Guesses only: as real names they would say too little. */
  loose: string[];
  /** Where the sense holds; each table says what its tags mean. */
  tags: string[];
}

/** Reads senses written as `NAME… < LOOSE… @TAG…`, with `|` between them. */
export function sensesOf(text: string): Sense[] {
  const words = (part = ""): string[] => part.split(/\s+/).filter(Boolean);
  return text.split("|").map((entry) => {
    const [head = "", ...tags] = entry.split("@");
    const [names, loose] = head.split("<");
    return { names: words(names), loose: words(loose), tags: tags.map((tag) => tag.trim()) };
  });
}

export const wordsOf = ({ names, loose }: Sense): string[] => [...names, ...loose];
