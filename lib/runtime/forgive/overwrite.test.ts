import { expect, test } from "vitest";
import { flag, group, leaf } from "../../testing/commands.ts";
import { decide } from "../decide.ts";

const update = leaf(
  "issue update <id>",
  "",
  flag("--state", "", { values: ["open", "closed"] }),
  flag("--body"),
  flag("--due"),
  flag("--sprint", "", { aliases: ["-s"] }),
  flag("--team"),
);
const contract = { form: "argv", commands: [group(""), group("issue"), update] };
const rules = [
  { type: "forgive" },
  { type: "reshape", from: "issue close {id}", to: "issue update {id} --state closed" },
  { type: "reshape", from: "issue reword {id}", to: "issue update {id}" },
  { type: "alias", of: "param", from: "--date", to: "--due" },
  { type: "default", command: "issue update", param: "--team", value: "web" },
].map((rule, at) => ({ id: `r${at}`, revision: 1, tool: "desk", ...rule }));

const outcome = (line, accepted = []) =>
  decide(
    { format: 1, catalog: "c", release: 1, tools: [{ name: "desk", contract, accepted }], rules },
    { argv: ["desk", "issue", ...line.split(" ")] },
  ).outcome;

test.each(["close 7 --body Fixed", "close edit-page --body Fixed", "close 7 --date 2027-01-04"])(
  "%s is refused",
  (line) => expect(outcome(line)).toBe("reject"),
);

test.each([
  "close 7",
  "close 7 --due 2027-01-04",
  "close 7 -s 4",
  "close 7 --body x --help",
  "reword 7 --body New",
])("%s is rewritten", (line) => expect(outcome(line)).toBe("rewrite"));

test("a command that the logs show working is not refused", () => {
  expect(outcome("close 7 --body Fixed", ["unknown_command issue close"])).toBe("rewrite");
});
