import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { redactedMark } from "../../calls/placeholders.ts";
import { sanchoHome } from "../../home.ts";
import { perValue } from "../../memo.ts";

// Loaded on first use: a hook starts for every call, and few calls hold a secret.
const crypto = () => process.getBuiltinModule("node:crypto");
const hmac = (key: string, text: string): string =>
  crypto().createHmac("sha256", key).update(text).digest("hex");
const nameOfKey = perValue((key: string) => hmac(key, "").slice(0, 4));

const keyIn = perValue((home: string): string => {
  const path = join(home, "redaction.key");
  const read = (): string => readFileSync(path, "utf8").trim();
  const fresh = crypto().randomBytes(32).toString("hex");
  try {
    return read() || fresh;
  } catch {
    const draft = `${path}.${crypto().randomUUID()}`;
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
export const plainDigest = (text: string): string => crypto().hash("sha256", text).slice(0, 8);

/** Version 0.1 stored plain digests. Keying the digest, not the secret, lets its marks become today's. */
export function keyedMark(plain: string, home = sanchoHome()): string {
  const key = process.env.SANCHO_REDACTION_KEY || keyIn(home);
  return redactedMark(nameOfKey(key) + hmac(key, plain).slice(0, 8));
}

/** Only a holder of the key can test a guess against it. */
export const markFor = (secret: string, home?: string): string => keyedMark(plainDigest(secret), home);
