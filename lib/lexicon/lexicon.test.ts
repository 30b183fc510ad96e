import { expect, test } from "vitest";
import { DESTRUCTIVE } from "./destructive.ts";
import { verbIndex } from "./verbs.ts";
import { plural, singular } from "./words.ts";

test("singular and plural undo each other", () => {
  const pairs =
    "issue/issues status/statuses entry/entries key/keys box/boxes branch/branches alias/aliases " +
    "class/classes cache/caches release/releases warehouse/warehouses id/ids";
  for (const [one, many] of pairs.split(" ").map((pair) => pair.split("/"))) {
    expect([singular(many), singular(one), plural(one), plural(many)]).toEqual([one, one, many, many]);
  }
});

test("every verb that rules know also ends a command's path", () => {
  for (const verb of [...DESTRUCTIVE, "assign", "rotate", "lock"])
    expect(verbIndex(["token", verb, "ci"]), verb).toBe(1);
  expect(verbIndex(["link", "add", "home"])).toBe(1);
  expect(verbIndex(["run", "list"])).toBe(1);
  expect(verbIndex(["run", "build"])).toBe(0);
});
