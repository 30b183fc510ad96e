import {
  appendFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { jsonl, readAll } from "../testing/read-logs.ts";
import { Follower } from "./follow.ts";

/** Gives a file, and a look at it which checks that all looks so far add up to reading it whole. */
function followed() {
  const folder = mkdtempSync(join(tmpdir(), "sancho-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, follower] = [join(folder, "log"), new Follower()];
  const known = new Map();
  const look = async (terms = []) => {
    const events = [];
    for await (const batch of follower.read([{ path, size: statSync(path).size }], terms))
      events.push(...batch.events);
    const pick = (type, field) => events.filter((event) => event.type === type).map((event) => event[field]);
    for (const call of pick("call", "call")) known.set(call.key, call);
    const { calls, formats, skipped } = await readAll(path, { terms });
    expect(calls.map(({ key }) => known.get(key))).toEqual(calls);
    expect([pick("file", "format"), pick("skipped", "skipped")]).toEqual([formats, skipped]);
    return pick("call", "call").length;
  };
  return { path, look };
}

const listed = (from, to, program = "ls") =>
  jsonl(Array.from({ length: to - from }, (_, at) => ({ id: `c${from + at}`, command: `${program} ${at}` })));
const answered = (...range) => listed(...range).replaceAll("}", ',"exitCode":0}');

const FIXTURES = join(import.meta.dirname, "fixtures");

test.for(readdirSync(FIXTURES).filter((name) => name.endsWith(".jsonl")))(
  "%s, growing by half lines, reads as it does whole",
  async (name) => {
    const { path, look } = followed();
    for (const line of readFileSync(join(FIXTURES, name), "utf8").split(/(?<=\n)/)) {
      for (const half of [line.slice(0, 40), line.slice(40)]) {
        appendFileSync(path, half);
        await look();
      }
    }
    expect(await look()).toBeGreaterThan(0);
  },
);

test("a long file's early calls are not read again, though a late result completes one", async () => {
  const { path, look } = followed();
  writeFileSync(path, `${listed(0, 12)}{broken\n${answered(12, 1000)}`);
  expect(await look()).toBe(1000);
  appendFileSync(path, answered(0, 1) + answered(1000, 1001));
  expect(await look()).toBeLessThan(520);
});

test("a file that was written anew, or has a new term to redact, is read from its start", async () => {
  const { path, look } = followed();
  writeFileSync(path, answered(0, 600));
  await look();
  writeFileSync(path, answered(0, 601, "cat"));
  expect(await look()).toBe(601);
  expect(await look(["cat"])).toBe(601);
  writeFileSync(path, listed(0, 20));
  expect(await look(["cat"])).toBe(20);
});
