import { expect, test } from "vitest";
import { diffWords, markToken, type Piece } from "./diff-words.ts";

const marked = (pieces: Piece[]) =>
  pieces.map(({ text, changed }) => (changed ? `«${text}»` : text)).join("");
const both = (before: string, after: string) => Object.values(diffWords(before, after)).map(marked);

test("a flag is one word, and neighbouring changes are one mark", () => {
  expect(both("t list --status Done -n 5", "t list --state completed -n 5")).toEqual([
    "t list «--status Done» -n 5",
    "t list «--state completed» -n 5",
  ]);
});

test("the space before an added flag is not marked", () => {
  expect(both("t get 7", "t get 7 --raw")).toEqual(["t get 7", "t get 7 «--raw»"]);
});

test("JSON differs by key and by bracket", () => {
  expect(both('{"label":"bug"}', '{"labels":["bug"]}')).toEqual([
    '{"«label»":"bug"}',
    '{"«labels»":«[»"bug"«]»}',
  ]);
});

test("a long shared stretch is cut, so that the change shows", () => {
  const body = "word ".repeat(400);
  const [before = ""] = both(`t add ${body}--titel x`, `t add ${body}--title x`);
  expect(before).toMatch(/^t add word.* … .*«--titel» x$/);
  expect(before.length).toBeLessThan(220);
});

test("with no fix, the token is marked", () => {
  expect(marked(markToken("t list --sort priority", "priority"))).toBe("t list --sort «priority»");
  expect(marked(markToken("t list", "--team"))).toBe("t list");
});
