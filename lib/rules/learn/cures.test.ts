import { expect, test } from "vitest";
import { evidenceFrom } from "../../testing/evidence.ts";
import { proposeRules } from "../propose.ts";

test.each([
  ["git", "git grep -E 'a('", "fatal: command line, 'a(': Unmatched ( or \\(", "Unmatched (", "[(]"],
  [
    "git",
    'git commit -m "say "a b c" twice"',
    "error: pathspec 'c twice' did not match",
    "error: pathspec",
    "-F",
  ],
  [
    "jq",
    "jq '{a: 1 + 2}'",
    "jq: error: syntax error, unexpected '+'",
    "jq: error: syntax error",
    "parentheses",
  ],
  [
    "python3",
    "python3 -c 'import os; for a in []: pass'",
    '  File "<string>", line 1\nSyntaxError: invalid syntax',
    "SyntaxError",
    "here-document",
  ],
  ["desk", "desk add '{a: 1}'", "Unexpected token a in JSON at position 1", "in JSON", "double quotes"],
])("%s gets a hint with no fix to learn from: %s", (tool, line, error, contains, cure) => {
  expect(proposeRules(evidenceFrom(tool, [[[line, error]]]), [])).toMatchObject([
    {
      rule: { type: "hint", contains, advice: expect.stringContaining(cure) },
      assessment: { backtest: { answered: 1 } },
    },
  ]);
});
