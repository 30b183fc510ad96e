import { decide } from "../runtime/decide.ts";
import { hintsFor, knowsCall } from "../runtime/hints.ts";

/** For calls of every form. */
export const JUDGE = { knows: knowsCall, decide, hints: hintsFor };
