import { hash, randomBytes } from "node:crypto";

export function digest(text: string, length = 20): string {
  return hash("sha256", text).slice(0, length);
}

export const randomId = (prefix: string): string => `${prefix}_${randomBytes(6).toString("hex")}`;
