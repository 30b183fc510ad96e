import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sancho, tempDir } from "../testing/cli.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const bundle = {
  format: 1,
  catalog: "c",
  release: 1,
  createdAt: "2026-01-01T00:00:00Z",
  tools: [],
  rules: [],
};

test.each([
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`), "café"],
  ["UTF-16BE", (text) => utf16(text).swap16(), "café"],
  ["Windows-1252", (text) => Buffer.from(text, "latin1"), "caf\ufffd"],
])("%s gives the same text in every command", async (_name, encode, word) => {
  const cwd = tempDir();
  const save = (name, text) => writeFileSync(join(cwd, name), encode(text));
  save("bundle.json", JSON.stringify(bundle));
  save("a.csv", "id,command\ncafé,ls\n");
  save("b.jsonl", '{"id":"café","command":"pwd"}\n');
  const [logs, call] = await Promise.all([
    sancho(["inspect", "a.csv", "b.jsonl", "--json"], { cwd }),
    sancho(["check", "--bundle", "bundle.json", "--tool", "s/t", "--input", "-", "--json"], {
      cwd,
      input: encode('{"id":"café"}'),
    }),
  ]);
  const lines = logs.stdout.trim().split("\n");
  expect([...lines.map((line) => JSON.parse(line).id), JSON.parse(call.stdout).input.id]).toEqual([
    word,
    word,
    word,
  ]);
});
