import { expect, test } from "vitest";
import { holesOf, wordings } from "./wording.ts";

test.each([
  ["unknown options? {name}", "Unknown OPTION -x"],
  ["(?:a very long beginning|no) flag {name}", "no flag -x"],
  ["the first way|other {name}", "other -x"],
  ["[abcdefgh(]\\sbad\\b {name}", "( bad -x"],
  ["ab{0,2}c(?: quite (?:long )?tail)? {name}", "ac -x"],
])("the shortcut past a sentence loses no match of %s", (sentence, message) => {
  const [wording] = wordings({ says: [sentence] });
  expect(holesOf(wording, message)).toEqual({ name: "-x" });
});
