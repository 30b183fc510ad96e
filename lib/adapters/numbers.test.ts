import { expect, test } from "vitest";
import { parseExact, stringifyLike } from "./numbers.ts";

test("ids that round alike each keep their digits, wherever they move", () => {
  const text =
    '{"a":9007199254740993,"b":9007199254740992,"c":[1234567890123456789,1234567890123456790],"d":"9007199254740993"}';
  const { a, b, c, d } = parseExact(text);
  expect(stringifyLike(text, [d, c[1], b, a, a, 1])).toBe(
    '["9007199254740993",1234567890123456790,9007199254740992,9007199254740993,9007199254740993,1]',
  );
});

test("a long run of consecutive ids comes back whole", () => {
  const ids = Array.from({ length: 20_000 }, (_, at) => 2n ** 63n + BigInt(at));
  const text = `[${ids}]`;
  expect(stringifyLike(text, parseExact(text).reverse())).toBe(`[${ids.reverse()}]`);
});

test("a number keeps its spelling, and lends it to no other", () => {
  const text = '{"id":1,"a":1.0,"b":[2.0,2,-0.0],"max":10.50,"n":"3","c":3.0,"d":":\\" 4.0","e":1e3}';
  const { max, ...others } = parseExact(text);
  expect(stringifyLike(text, { ...others, n: 3, limit: max, page: 1 })).toBe(
    '{"id":1,"a":1.0,"b":[2.0,2,-0.0],"n":3,"c":3.0,"d":":\\" 4.0","e":1e3,"limit":10.50,"page":1}',
  );
});

test("a number beyond a double's range comes back as it was", () => {
  const text = '{"a":1e400,"b":-2E+999,"c":1e-400,"d":3e400,"e":0.0000000000000000,"f":1e100}';
  expect(stringifyLike(text, parseExact(text))).toBe(text);
});
