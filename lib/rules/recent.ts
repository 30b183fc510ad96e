import { digest } from "../digest.ts";
import { perObject } from "../memo.ts";

// Each new call brings a new copy of its tool's evidence and rules, nearly all of it as before. So what is worth
// keeping from one plan to the next is kept by its text.

/** Of an object that will not change. */
export const digestOf = perObject((value: object) => digest(JSON.stringify(value)));

/** Computes once for each key, and keeps the results of the last `most` keys at least, and twice that at most. */
export function recent<V>(most: number): (key: string, compute: () => V) => V {
  let [newer, older] = [new Map<string, V>(), new Map<string, V>()];
  return (key, compute) => {
    if (newer.has(key)) return newer.get(key) as V;
    const value = older.has(key) ? (older.get(key) as V) : compute();
    if (newer.size >= most) [newer, older] = [new Map(), newer];
    newer.set(key, value);
    return value;
  };
}
