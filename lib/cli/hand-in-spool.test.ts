import { expect, test, vi } from "vitest";
import { appendToSpool } from "../adapters/spool-files.ts";
import { SanchoError } from "../errors.ts";
import { tempDir } from "../testing/cli.ts";
import { handInSpool } from "./hand-in-spool.ts";

test("a token that may send but not read is not told that its decisions were kept", async () => {
  const home = tempDir();
  vi.stubEnv("SANCHO_HOME", home);
  const decided = { catalog: "c", release: 1, adapter: "wrapper", runtime: "r", outcome: "pass", steps: [] };
  appendToSpool(home, [{ ...decided, id: "decision1", time: "2026-01-01T00:00:00Z", call: { argv: ["x"] } }]);
  const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await handInSpool({
    api: async () => ({}),
    settle: () => Promise.reject(new SanchoError("forbidden", "It may not read.")),
  });
  expect(written.mock.calls).toEqual([["Took in 1 decision of this computer's runtimes.\n"]]);
});
