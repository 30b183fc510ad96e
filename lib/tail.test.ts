import { expect, test } from "vitest";
import { Tail } from "./tail.ts";

test("a tail joins a character that was split, and starts at a word", () => {
  const tail = new Tail(12);
  for (const byte of Buffer.from("café")) tail.add(Uint8Array.of(byte));
  expect(tail.text()).toBe("café");
  tail.add(Buffer.from(" hunter2 was wrong"));
  expect(tail.text()).toBe("was wrong");
});
