import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** The folder for the embedded database, cached bundles and spooled decisions. */
export function sanchoHome(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(/*turbopackIgnore: true*/ env.SANCHO_HOME || join(homedir(), ".sancho"));
}
