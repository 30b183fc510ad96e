import { expect, test } from "vitest";
import { coerceValue } from "./values.ts";

const coerce = (json, to) => coerceValue(JSON.parse(json), { type: "coerce", tool: "t", param: "id", to });

test.each([
  ["1234567890123456789", "string"],
  ["-9007199254740993", "string"],
  ["1234567890123456789", "array"],
  ['{"ids":[1,1234567890123456789]}', "string"],
  ['"1234567890123456789"', "integer"],
  ['"[1e30]"', "array"],
])("%s is not made a %s, since digits would be lost", (json, to) => {
  expect(coerce(json, to)).toBeUndefined();
});

test("the largest safe integer, and digits that stay text, are coerced", () => {
  expect(coerce("9007199254740991", "string")).toBe("9007199254740991");
  expect(coerce('"1234567890123456789"', "array")).toEqual(["1234567890123456789"]);
});

test.each([
  [`['a', 'b, "c"']`, ["a", 'b, "c"']],
  ["['a']", ["a"]],
  ["['it\\'s']", undefined],
  ["['a', 2]", undefined],
  ["['a', 'b'", undefined],
])("a Python list %s becomes %j", (text, list) => {
  expect(coerce(JSON.stringify(text), "array")).toEqual(list);
});
