import { cuesOf, holdsCues, type Reader, TOKEN } from "./cues.ts";

/** How far from a cue the rest of its sentence is looked for. */
const REACH = 400;

type Fits = (line: string) => boolean;

interface Filed {
  cue: string;
  /** Its reader's index. */
  reader: number;
  fits: Fits;
}

/** A pattern is tried on a line's message, so here it may match whatever prefixes and decorations stand around that. */
function anywhere({ source, flags }: RegExp): Fits {
  const loose = new RegExp(
    source.replace(TOKEN, (token) => (token === "^" || token === "$" ? "" : token)),
    flags,
  );
  return (line) => loose.test(line) || /[‘’“”]/.test(line);
}

/** A text is searched as bytes, a stretch at a time, which is three times as fast as by its characters. */
const stretch = Buffer.alloc(2048);

/**
 * Finds the places where one of many patterns might match. It files their cues by the first four letters, since one
 * regular expression of them all makes diagnosis half as slow again.
 */
export class CueFinder {
  readonly #byKey = new Map<number, Filed[]>();
  /** A bit for each key, so that it stays in the processor's cache. */
  readonly #isKey = new Int32Array(1 << 15);

  constructor(readers: Reader[]) {
    for (const [index, reader] of readers.entries()) {
      const [best = [], ...others] = "cues" in reader ? reader.cues : cuesOf(reader.source);
      const fits: Fits =
        "cues" in reader ? (line) => holdsCues(line.toLowerCase(), others) : anywhere(reader);
      for (const cue of best) {
        if (cue.length < 2) throw new Error("Every sentence needs some plain text, to be found by.");
        const start = [0, 1, 2, 3].reduce((key, at) => (key << 5) | (cue.charCodeAt(at) & 31), 0);
        const filed = { cue, reader: index, fits };
        // A shorter cue is filed under whatever may follow it.
        for (let key = start; key < start + 32 ** Math.max(0, 4 - cue.length); key++) {
          if (!this.#byKey.get(key)?.push(filed)) this.#byKey.set(key, [filed]);
          this.#isKey[key >> 5] = (this.#isKey[key >> 5] ?? 0) | (1 << key);
        }
      }
    }
  }

  /** The first such place from `from` on, or -1. */
  find(text: string, from = 0): number {
    return this.#search(text, from, ({ fits }, at) => fits(lineAround(text, at)));
  }

  test(text: string): boolean {
    return this.find(text) >= 0;
  }

  /** The indices of the readers whose best cue a text holds, in order. */
  readersOf(text: string): number[] {
    const met = new Set<number>();
    this.#search(text, 0, ({ reader }) => !met.add(reader));
    return [...met].sort((a, b) => a - b);
  }

  /** Visits each cue in the text, and gives the place of the first for which `ends` holds. */
  #search(text: string, from: number, ends: (filed: Filed, at: number) => boolean): number {
    const [isKey, bytes] = [this.#isKey, stretch];
    for (let start = from, key = 0; start < text.length; start += bytes.length - 2) {
      let size = bytes.write(text.slice(start, start + bytes.length - 2), "latin1");
      // A cue of two letters may end the text.
      if (start + size === text.length) size = bytes.writeUInt16BE(0, size);
      for (let end = 0; end < size; end++) {
        key = ((key << 5) | ((bytes[end] as number) & 31)) & 0xfffff;
        if (!(((isKey[key >> 5] as number) >> key) & 1)) continue;
        const at = start + end - 3;
        if (at < from) continue;
        for (const filed of this.#byKey.get(key) ?? [])
          if (standsAt(text, at, filed.cue) && ends(filed, at)) return at;
      }
    }
    return -1;
  }
}

function standsAt(text: string, at: number, cue: string): boolean {
  let same = 0;
  while (same < cue.length && (text.charCodeAt(at + same) | 32) === (cue.charCodeAt(same) | 32)) same++;
  return same === cue.length;
}

/** The line that holds a place, or as much of it as a sentence could span. */
export function lineAround(text: string, at: number): string {
  const start = Math.max(0, at - REACH);
  const near = text.slice(start, at + REACH);
  const end = near.indexOf("\n", at - start);
  return near.slice(near.lastIndexOf("\n", at - start) + 1, end < 0 ? undefined : end);
}
