import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { redactedMark } from "../../calls/placeholders.ts";
import { sanchoHome } from "../../home.ts";
import { perValue } from "../../memo.ts";

let digests = 0;
/** node:crypto is twice as quick, but loading it costs a wrapped call more than all the rest of redaction. */
const native = () => (++digests > 100 ? process.getBuiltinModule("node:crypto") : null);
const sign = (key: string, text: string): string =>
  native()?.createHmac("sha256", key).update(text).digest("hex") ??
  bytesToHex(hmac(sha256, utf8ToBytes(key), utf8ToBytes(text)));
const nameOfKey = perValue((key: string) => sign(key, "").slice(0, 4));

const keyIn = perValue((home: string): string => {
  const path = join(home, "redaction.key");
  const read = (): string => readFileSync(path, "utf8").trim();
  const random = (): string => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));
  try {
    return read() || random();
  } catch {
    const [fresh, draft] = [random(), `${path}.${random()}`];
    try {
      mkdirSync(home, { recursive: true, mode: 0o700 });
      writeFileSync(draft, `${fresh}\n`, { mode: 0o600 });
    } catch {
      // With a home that cannot be written, the key lasts as long as the process.
      return fresh;
    }
    try {
      // Of two that start together, one's link fails, and neither sees half a key.
      linkSync(draft, path);
      return fresh;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EEXIST" ? read() : fresh;
    } finally {
      rmSync(draft);
    }
  }
});

/** The first eight digits of a text's SHA-256, against which anyone can test a guess. */
export const plainDigest = (text: string): string =>
  (native()?.hash("sha256", text) ?? bytesToHex(sha256(utf8ToBytes(text)))).slice(0, 8);

/** Version 0.1 stored plain digests. Keying the digest, not the secret, lets its marks become today's. */
export function keyedMark(plain: string, home = sanchoHome()): string {
  const key = process.env.SANCHO_REDACTION_KEY || keyIn(home);
  return redactedMark(nameOfKey(key) + sign(key, plain).slice(0, 8));
}

/** Only a holder of the key can test a guess against it. */
export const markFor = (secret: string, home?: string): string => keyedMark(plainDigest(secret), home);
