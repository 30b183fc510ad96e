import { textOf } from "./text.ts";

export const TAIL_BYTES = 16_384;

/** The end of what a program wrote. It keeps bytes, since a character may be split between two writes. */
export class Tail {
  private readonly chunks: Uint8Array[] = [];
  private size = 0;

  constructor(private readonly limit = TAIL_BYTES) {}

  add(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    while (this.size - (this.chunks[0]?.length ?? 0) > this.limit)
      this.size -= this.chunks.shift()?.length ?? 0;
  }

  text(): string {
    if (this.size === 0) return "";
    const text = textOf(Buffer.concat(this.chunks).subarray(-this.limit));
    // From the start of a word, since half a secret would get past the redactor.
    return this.size > this.limit ? text.replace(/^\S*\s?/, "") : text;
  }
}
