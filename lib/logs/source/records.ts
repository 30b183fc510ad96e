import type { Json } from "../../calls/json.ts";
import { LIMITS } from "../limits.ts";

/** Receives what a splitter finds. Lines count from 1. */
export interface RecordSink {
  record(value: Json, line: number): void;
  broken(line: number, reason: string): void;
  endOfList(): void;
  ignores(line: Buffer): boolean;
}

/** Cuts a stream of bytes into records. */
export interface Splitter {
  push(chunk: Buffer): void;
  end(): void;
}

export const LF = 10;
export const QUOTE = 34;
export const BACKSLASH = 92;
export const isOpener = (byte: number | undefined): boolean => byte === 123 || byte === 91;
export const isCloser = (byte: number | undefined): boolean => byte === 125 || byte === 93;

/** The part of a record that earlier chunks held. Past the limit it is counted and not kept. */
export class Carry {
  private parts: Buffer[] = [];
  length = 0;

  add(part: Buffer): void {
    this.length += part.length;
    if (this.length > LIMITS.recordBytes) this.parts = [];
    else this.parts.push(part);
  }

  /** The whole record, or null if it is too long. */
  take(last: Buffer): Buffer | null {
    if (this.length === 0) return last;
    this.add(last);
    const whole = this.length > LIMITS.recordBytes ? null : Buffer.concat(this.parts);
    this.parts = [];
    this.length = 0;
    return whole;
  }
}

/** Visits each bracket outside strings, with the depth inside it, until `visit` returns false. */
export function scanBrackets(bytes: Buffer, visit: (index: number, depth: number) => boolean): boolean {
  let depth = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) {
      for (index++; index < bytes.length && bytes[index] !== QUOTE; index++)
        if (bytes[index] === BACKSLASH) index++;
    } else if (isOpener(byte) && !visit(index, ++depth)) return false;
    else if (isCloser(byte) && !visit(index, depth--)) return false;
  }
  return true;
}

export const isTooDeep = (bytes: Buffer): boolean =>
  !scanBrackets(bytes, (_, depth) => depth <= LIMITS.nesting);
