function hash(text: string, seed: number, multiplier: number): number {
  let value = seed;
  for (let index = 0; index < text.length; index++) {
    value = Math.imul(value ^ text.charCodeAt(index), multiplier);
    value ^= value >>> 15;
  }
  return value || 1;
}

/** Remembers keys as 64-bit hashes: a `Set` of the millions in a large file would take hundreds of megabytes. */
export class KeySet {
  private slots = new Int32Array(256);
  private size = 0;

  /** False when the key was there already. */
  add(key: string): boolean {
    if (!this.insert(hash(key, 0x811c9dc5, 0x5bd1e995), hash(key, 0x9747b28c, 0x85ebca6b))) return false;
    if (++this.size * 2.5 > this.slots.length) this.grow();
    return true;
  }

  private insert(high: number, low: number): boolean {
    const mask = this.slots.length - 1;
    for (let slot = (low << 1) & mask; ; slot = (slot + 2) & mask) {
      if (this.slots[slot] === high && this.slots[slot + 1] === low) return false;
      if (this.slots[slot] !== 0) continue;
      this.slots[slot] = high;
      this.slots[slot + 1] = low;
      return true;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += 2) {
      const high = old[slot];
      if (high) this.insert(high, old[slot + 1] ?? 0);
    }
  }
}
