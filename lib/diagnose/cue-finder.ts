import { cuesOf, holdsCues, type Reader, TOKEN } from "./cues.ts";

/** How far from a cue the rest of its sentence is looked for. */
const REACH = 400;

type Fits = (line: string) => boolean;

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
  readonly #byKey = new Map<number, { cue: string; fits: Fits }[]>();
  /** A bit for each key, so that it stays in the processor's cache. */
  readonly #isKey = new Int32Array(1 << 15);

  constructor(readers: Reader[]) {
    for (const reader of readers) {
      const [best = [], ...others] = "cues" in reader ? reader.cues : cuesOf(reader.source);
      const fits: Fits =
        "cues" in reader ? (line) => holdsCues(line.toLowerCase(), others) : anywhere(reader);
      for (const cue of best) {
        if (cue.length < 2) throw new Error("Every sentence needs some plain text, to be found by.");
        const start = [0, 1, 2, 3].reduce((key, at) => (key << 5) | (cue.charCodeAt(at) & 31), 0);
        // A shorter cue is filed under whatever may follow it.
        for (let key = start; key < start + 32 ** Math.max(0, 4 - cue.length); key++) {
          if (!this.#byKey.get(key)?.push({ cue, fits })) this.#byKey.set(key, [{ cue, fits }]);
          this.#isKey[key >> 5] = (this.#isKey[key >> 5] ?? 0) | (1 << key);
        }
      }
    }
  }

  /** The first such place from `from` on, or -1. */
  find(text: string, from = 0): number {
    const [isKey, bytes] = [this.#isKey, stretch];
    for (let start = from, key = 0; start < text.length; start += bytes.length - 2) {
      let size = bytes.write(text.slice(start, start + bytes.length - 2), "latin1");
      // A cue of two letters may end the text.
      if (start + size === text.length) size = bytes.writeUInt16BE(0, size);
      for (let end = 0; end < size; end++) {
        key = ((key << 5) | ((bytes[end] as number) & 31)) & 0xfffff;
        if (!(((isKey[key >> 5] as number) >> key) & 1)) continue;
        const at = start + end - 3;
        if (at >= from && this.#holds(text, at, key)) return at;
      }
    }
    return -1;
  }

  test(text: string): boolean {
    return this.find(text) >= 0;
  }

  #holds(text: string, at: number, key: number): boolean {
    let line: string | undefined;
    for (const { cue, fits } of this.#byKey.get(key) ?? []) {
      let same = 0;
      while (same < cue.length && (text.charCodeAt(at + same) | 32) === (cue.charCodeAt(same) | 32)) same++;
      if (same < cue.length) continue;
      line ??= lineAround(text, at);
      if (fits(line)) return true;
    }
    return false;
  }
}

/** The line that holds a place, or as much of it as a sentence could span. */
export function lineAround(text: string, at: number): string {
  const start = Math.max(0, at - REACH);
  const near = text.slice(start, at + REACH);
  const end = near.indexOf("\n", at - start);
  return near.slice(near.lastIndexOf("\n", at - start) + 1, end < 0 ? undefined : end);
}
