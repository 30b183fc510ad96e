import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "./delivery/source.ts";

/** Work that no call may wait for: fetching a bundle again, or sending the spool of a home. */
export type Errand = { refresh: Source } | { send: string };

/** Runs the errand in a process that outlives this one. */
export function startErrand(errand: Errand): void {
  const script = join(import.meta.dirname ?? "", "errand-runner.cjs");
  // An application that bundles the library leaves the script behind.
  if (!import.meta.dirname || !existsSync(script)) {
    import("./errand-runner.ts").then(({ runErrand }) => runErrand(errand)).catch(() => {});
    return;
  }
  const code = "require(process.argv[1]).runErrand(JSON.parse(process.env.SANCHO_ERRAND))";
  process
    .getBuiltinModule("node:child_process")
    .spawn(process.execPath, ["--input-type=commonjs", "-e", code, script], {
      // A URL may hold a secret, which any user could read in a command line.
      env: { ...process.env, NODE_OPTIONS: "", SANCHO_ERRAND: JSON.stringify(errand) },
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    })
    .on("error", () => {})
    .unref();
}
