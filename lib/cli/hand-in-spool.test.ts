import { expect, test, vi } from "vitest";
import { SanchoError } from "../errors.ts";
import { handInSpool } from "./hand-in-spool.ts";
import { note } from "./output.ts";

vi.mock("../adapters/spool.ts", () => ({ drainSpool: async () => 2 }));
vi.mock("./output.ts", async (original) => ({ ...(await original()), note: vi.fn() }));

test("a token that may send but not read is not told that its decisions were kept", async () => {
  await handInSpool({ settle: () => Promise.reject(new SanchoError("forbidden", "It may not read.")) });
  expect(note.mock.calls).toEqual([["Took in 2 decisions of this computer's runtimes."]]);
});
