import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import { expect, test, vi } from "vitest";
import { readOwnCalls } from "./own-calls.ts";
import { createRedactor } from "./redact.ts";

const redactor = createRedactor(["Acme Corp"]);
const [text, json] = [(line) => redactor.text(line), (value) => redactor.json(value)];
const random = (length) => "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8".repeat(9).slice(0, length);

test.each([
  `ghp_${random(36)}`,
  `npm_${random(36)}`,
  `xoxb-1234567890-1234567890-${random(24)}`,
  `lin_api_${random(40)}`,
  `sk-ant-api03-${random(93)}AA`,
])("secretlint finds nothing left of secret %#", async (secret) => {
  const config = { rules: [{ id: "preset", rule: creator }] };
  const found = async (content) =>
    (await lintSource({ source: { content, filePath: "a.txt", contentType: "text" }, options: { config } }))
      .messages;
  expect(await found(secret)).not.toEqual([]);
  expect(await found(text(secret))).toEqual([]);
});

test.each([
  "DB_PASSWORD=hunter2 run",
  "tool --password hunter2",
  "tool --api-key=hunter2x",
  '{"client_secret": "hunter2"}',
  "curl -u ana:hunter2 localhost",
  "curl -H 'Authorization: Bearer hunter2'",
  "mysql -u root -phunter2",
  "postgres://ana:hunter2@db/x",
  "-----BEGIN RSA PRIVATE KEY-----\nhunter2",
])("redacts %j, once", (line) => {
  expect(text(line)).not.toContain("hunter2");
  expect(text(text(line))).toBe(text(line));
});

test.each([
  "commit 4dad26e0c1f2a3b4c5d6e7f8091a2b3c4d5e6f70",
  "usage: tool [--token TOKEN] [--password <password>] --secret string",
  "error: argument --token: expected one argument",
  "syntax error near unexpected token `('",
  "unknown flag: --password\nUsage: x",
  "GH_TOKEN=$TOKEN gh api --max-tokens=4096 git@host:a/b",
  "--- PASS: TestThing2 (0.00s)",
])("leaves %j alone", (line) => {
  expect(text(line)).toBe(line);
});

test("redacts members by name and the user's terms, the same each time", () => {
  const value = json({ password: "open sesame", note: "for ACME corp", pageToken: "abc123def", count: 5 });
  expect(value).toEqual({
    password: expect.stringMatching(/^REDACTED_/),
    note: text("for Acme Corp"),
    pageToken: "abc123def",
    count: 5,
  });
  expect(value.note).toMatch(/^for REDACTED_/);
  expect(json(value)).toEqual(value);
});

test("a secret is redacted throughout its session, however it is encoded, and in no other", () => {
  const [secret, session] = ["Tilt@Giants", "s"];
  const echo = `refused ${secret} ${encodeURIComponent(secret)} ${btoa(secret)}`;
  const { calls } = readOwnCalls([
    { session, command: "cat log", output: echo },
    { session, command: `mysql -p${secret}`, output: echo },
    { session, command: "echo $DB_PASSWORD", output: "windmills\n" },
    { session, tool: "open", input: { word: secret, other: "windmills" } },
    { session: "other", command: "cat log", output: echo },
  ]);
  expect(JSON.stringify(calls.slice(0, 4))).not.toMatch(/Giants|VGlsdE|windmills/);
  expect(calls[4].output).toBe(echo);
});

test("a mark depends on a key, which is made once for each home", () => {
  vi.stubEnv("SANCHO_REDACTION_KEY", "");
  const homes = [0, 1].map(() => mkdtempSync(join(tmpdir(), "sancho-key-")));
  const markIn = (home) => createRedactor([], home).text("DB_PASSWORD=hunter2");
  const [mark, other] = homes.map(markIn);
  expect(mark).not.toBe(other);
  vi.stubEnv("SANCHO_REDACTION_KEY", readFileSync(join(homes[0], "redaction.key"), "utf8").trim());
  expect(markIn(homes[1])).toBe(mark);
  for (const home of homes) rmSync(home, { recursive: true });
});

test("a secret is redacted wherever a cut falls", () => {
  const secret = `ghp_${random(36)}`;
  for (const separator of [" ", "\n"]) {
    const long = `${secret}${separator}`.repeat(2000);
    const { calls } = readOwnCalls([
      { tool: "a", input: { long }, output: long },
      { tool: "Read", output: long },
    ]);
    expect(JSON.stringify(calls)).not.toMatch(/ghp_|aB3d/);
  }
});
