import { expect, test } from "vitest";
import { readContract } from "../read.ts";

test("an argument that follows a list of choices is no subcommand", () => {
  const text = [
    "usage: link [-h] id {blocks,related} other",
    "",
    "positional arguments:",
    "  id",
    "  {blocks,related}",
    "  other",
    "",
    "options:",
    "  -h, --help  show this help message and exit",
  ].join("\n");
  expect(readContract("link", [{ name: "link.txt", text }]).commands.map(({ path }) => path)).toEqual([""]);
});
