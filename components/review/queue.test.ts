import { expect, test } from "vitest";
import { check, clear, merge, move, type Queue, restore, startQueue, targets, visible } from "./queue.ts";

const rows = (ids: string) => [...ids].map((id) => ({ id }));
const shown = (queue: Queue<{ id: string }>) =>
  visible(queue)
    .map(({ id }) => (id === queue.focus ? `[${id}]` : id))
    .join("");

test("focus starts on the row that the address names, or else the first", () => {
  expect(shown(startQueue(rows("abc"), "b"))).toBe("a[b]c");
  expect(shown(startQueue(rows("abc"), "gone"))).toBe("[a]bc");
});

test("moving skips cleared rows and stops at the ends", () => {
  const queue = clear(startQueue(rows("abc"), "a"), ["b"]);
  expect(shown(move(move(queue, 1), 1))).toBe("a[c]");
  expect(shown(move(queue, -1))).toBe("[a]c");
});

test("clearing advances focus, and at the end goes back", () => {
  const queue = startQueue(rows("abcd"), "b");
  expect(shown(clear(queue, ["b", "c"]))).toBe("a[d]");
  expect(shown(clear(queue, ["b", "c", "d"]))).toBe("[a]");
  expect(clear(queue, [..."abcd"]).focus).toBeNull();
});

test("keys act on the checked rows, or else on the one in focus", () => {
  const queue = startQueue(rows("abc"), "b");
  expect(targets(queue)).toEqual(rows("b"));
  expect(targets(check(queue, ["c", "a"], true))).toEqual(rows("ac"));
});

test("a cleared row that the server still lists comes back, in its place", () => {
  expect(shown(merge(clear(startQueue(rows("abc"), "a"), ["a"]), rows("bca")))).toBe("a[b]c");
});

test("a new list moves neither focus nor rows, even if it lacks those in focus or checked", () => {
  expect(shown(merge(check(startQueue(rows("abcde"), "b"), ["e"], true), rows("xda")))).toBe("a[b]dex");
});

test("undo puts a row back in its place after the server has stopped listing it", () => {
  const cleared = merge(clear(startQueue(rows("abc"), "b"), ["b"]), rows("ac"));
  expect(shown(restore(cleared, ["b"]))).toBe("ab[c]");
});
