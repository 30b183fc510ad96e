import { join, resolve } from "node:path";

/** As `homedir`, but most often without loading node:os, which every wrapped call would pay for. */
const userHome = (): string =>
  (process.platform !== "win32" && process.env.HOME) || process.getBuiltinModule("node:os").homedir();

/** The folder for the embedded database, cached bundles and spooled decisions. */
export function sanchoHome(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(/*turbopackIgnore: true*/ env.SANCHO_HOME || join(userHome(), ".sancho"));
}
