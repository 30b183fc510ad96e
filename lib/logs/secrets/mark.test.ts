import { expect, test, vi } from "vitest";
import { markFor } from "./mark.ts";

test("a process's first marks equal its later ones, which another library computes", () => {
  vi.stubEnv("SANCHO_REDACTION_KEY", "clé".repeat(30));
  const marks = () => ["", "hunter2", "half \ud800 a pair", "é".repeat(999)].map((secret) => markFor(secret));
  const first = marks();
  expect(new Set(first).size).toBe(4);
  for (let round = 0; round < 50; round++) expect(marks()).toEqual(first);
});
