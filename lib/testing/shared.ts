import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "../../../shared");

/** Tests on the public corpus beside the checkout skip when it is absent: `describe.skipIf(!hasShared)`. */
export const hasShared = existsSync(join(root, "logs"));

export const sharedPath = (...parts) => join(root, ...parts);
