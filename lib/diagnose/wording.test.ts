import fc from "fast-check";
import { expect, test } from "vitest";
import { CueFinder } from "./cue-finder.ts";
import { cuesOf, holdsCues } from "./cues.ts";
import { sayingsIn, wordings } from "./wording.ts";

test.each([
  ["unknown options? {name}", "Unknown OPTION -x"],
  ["(?:a very long beginning|no) flag {name}", "no flag -x"],
  ["the first way|other {name}", "other -x"],
  ["[abcdefgh(]\\sbad\\b {name}", "( bad -x"],
  ["xab{0,2}c(?: quite (?:long )?tail)? {name}", "xac -x"],
])("the shortcut past a sentence loses no match of %s", (sentence, message) => {
  expect(sayingsIn(wordings({ bad: [sentence] }), message)).toEqual([{ says: "bad", name: "-x" }]);
});

test.each([
  [/unknown (?:flag|option)s?/, ["unknown "]],
  [/(?:unknown|invalid) \w+|no such/, ["unknown ", "invalid ", "no such"]],
  [/bad(?! weather today)/, ["bad"]],
  [/values? (?:is wrong here)?/, ["value"]],
  [/error|\d+/, ["error", ""]],
])("every match of %s holds one of its cues", (pattern, cues) => {
  expect(cuesOf(pattern.source)[0]).toEqual(cues);
});

test("no pattern matches a text that lacks its cues", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    "ab ",
    "(?:a|bb)",
    "(b a)",
    "(?:a|)",
    "(?!b)",
    "b?",
    "(?:ab)*",
    "|",
    "[ab]",
  );
  const text = fc.string({ unit: fc.constantFrom("a", "b", " "), size: "medium" });
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), text, (pieces, line) => {
      const source = pieces.join("");
      return !new RegExp(source).test(line) || holdsCues(line, cuesOf(source));
    }),
    { numRuns: 2000 },
  );
});

test("the finder gives each place of a cue whose line fits", () => {
  const finder = new CueFinder([/: \d|bad\b/i, /no such \w+ here/i]);
  const places = ["x: 1", "so BAD", "No such file here", "no such file\nhere", "bag"].map((text) =>
    finder.find(text),
  );
  expect(places).toEqual([1, 3, 0, -1, -1]);
  expect(finder.find("bad, bad", 1)).toBe(5);
});

test("the finder loses no cue at the seams of a long text", () => {
  const finder = new CueFinder([/no such|ok/]);
  for (let at = 2030; at < 2060; at++) {
    const before = "…".repeat(at);
    expect([finder.find(`${before}no such file`), finder.find(`${before}ok`)]).toEqual([at, at]);
  }
});
