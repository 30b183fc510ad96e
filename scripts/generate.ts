import { execFileSync } from "node:child_process";
import { packagePath } from "../lib/package-root.ts";

/** Writes the Prisma client to lib/generated. */
export function generateClient(): void {
  execFileSync(
    process.execPath,
    [packagePath("node_modules", "prisma", "build", "index.js"), "generate", "--no-hints"],
    {
      cwd: packagePath(),
      stdio: "pipe",
      // Generating needs no schema engine, but Prisma tries to download one unless it is pointed at some executable.
      env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
    },
  );
}
