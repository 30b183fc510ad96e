import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildCommands } from "../../scripts/build-cli.ts";
import { packagePath } from "../package-root.ts";

/** Builds the command line once per run: inside the checkout, where the bundles find the migrations and examples. */
export default async function setup() {
  mkdirSync(packagePath(".cache"), { recursive: true });
  const root = mkdtempSync(packagePath(".cache", "build-"));
  cpSync(packagePath("bin"), join(root, "bin"), { recursive: true });
  process.env.SANCHO_TEST_BUILD = root;
  // Tests of other parts still run; those that need the broken bundle fail on its absence.
  await buildCommands(join(root, "dist")).catch((error) => console.error(error.message));
  return () => rmSync(root, { recursive: true, force: true });
}
