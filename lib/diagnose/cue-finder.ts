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
const STRETCH = 2048;
const stretch = Buffer.alloc(STRETCH + 8);
const view = new DataView(stretch.buffer, stretch.byteOffset);

/** Four bytes, in any letter case, as 18 bits. */
const keyOf = (bytes: number): number => Math.imul(bytes & 0x1f1f1f1f, 0x9e3779b1) >>> 14;

/**
 * Finds the places where one of many patterns might match. It files their cues by the first four letters, since one
 * regular expression of them all makes diagnosis half as slow again.
 */
export class CueFinder {
  readonly #byKey = new Map<number, Filed[]>();
  /** A bit for each key, so that it stays in the processor's cache. */
  readonly #isKey = new Int32Array(1 << 13);

  constructor(readers: Reader[]) {
    for (const [index, reader] of readers.entries()) {
      const [best = [], ...others] = "cues" in reader ? reader.cues : cuesOf(reader.source);
      const fits: Fits =
        "cues" in reader ? (line) => holdsCues(line.toLowerCase(), others) : anywhere(reader);
      for (const cue of best) {
        if (cue.length < 2) throw new Error("Every sentence needs some plain text, to be found by.");
        const filed = { cue, reader: index, fits };
        const own = [0, 1, 2, 3].reduce((bytes, at) => bytes | ((cue.charCodeAt(at) & 31) << (8 * at)), 0);
        // A shorter cue is filed under whatever may follow it.
        for (let rest = 0; rest < 32 ** Math.max(0, 4 - cue.length); rest++) {
          const key = keyOf(own | ((rest & 31) << 24) | ((rest >> 5) << 16));
          if (!this.#byKey.get(key)?.push(filed)) this.#byKey.set(key, [filed]);
          this.#isKey[key >> 5] = (this.#isKey[key >> 5] ?? 0) | (1 << key);
        }
      }
    }
  }

  /** The first such place from `from` on, or -1. */
  find(text: string, from = 0): number {
    let [place, line] = [-1, ""];
    return this.#search(text, from, ({ fits }, at) => {
      if (at !== place) line = lineAround(text, at);
      place = at;
      return fits(line);
    });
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
    for (let start = from; start < text.length; start += STRETCH) {
      const size = stretch.write(text.slice(start, start + STRETCH + 3), "latin1");
      // A cue of two letters may end the text.
      stretch.writeUInt32LE(0, size);
      const end = Math.min(size, STRETCH);
      for (let at = nextKey(this.#isKey, 0, end); at < end; at = nextKey(this.#isKey, at + 1, end))
        for (const filed of this.#byKey.get(keyOf(view.getInt32(at, true))) ?? [])
          if (standsAt(text, start + at, filed.cue) && ends(filed, start + at)) return start + at;
    }
    return -1;
  }
}

function nextKey(isKey: Int32Array, from: number, end: number): number {
  for (let at = from; at < end; at++) {
    const key = keyOf(view.getInt32(at, true));
    if (((isKey[key >> 5] as number) >> key) & 1) return at;
  }
  return end;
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
