import { createHash, randomBytes } from "node:crypto";

export function digest(text: string, length = 20): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}

export const randomId = (prefix: string): string => `${prefix}_${randomBytes(6).toString("hex")}`;
