import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { jsonl, readContent } from "../testing/read-logs.ts";
import { listLogFiles } from "./files.ts";
import { unpackedCounter } from "./limits.ts";
import { mergeCalls } from "./merge.ts";
import { readOwnCalls } from "./own-calls.ts";
import { readFromDisk } from "./source/file.ts";

const records = Array.from({ length: 8 }, (_, n) => ({
  session: "s",
  id: `c${n}`,
  command: `ls é${n}`,
  exitCode: 0,
}));
const text = jsonl(records);
const utf16 = () => Buffer.from(`\ufeff${text}`, "utf16le");
const rawZstd = (bytes) => {
  const header = Buffer.from("28b52ffd0058000000", "hex");
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
};

test.each([
  ["a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["trailing commas", text.replace("}\n", ",}\n").replace("0}\n", "0},\n")],
  ["UTF-16LE", utf16()],
  ["UTF-16BE", utf16().swap16()],
  ["a list", JSON.stringify(records, null, 2)],
  ["gzip", gzipSync(text)],
  ["Zstandard", rawZstd(Buffer.from(text))],
  ["zip", zipSync({ "a/b.gz": gzipSync(text), "__MACOSX/._b": Buffer.from("x") })],
])("reads the same calls from %s", async (_, content) => {
  expect(await readContent(content)).toEqual(await readContent(text));
});

test("a table without the column of a call is told so", async () => {
  const { skipped } = await readContent("session,exitCode\ns1,2\n", { name: "calls.csv" });
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('a "command" or a "tool" column') }]);
});

test("a file that is no log gets one sentence", async () => {
  for (const content of ["hello\n", '{"name":"x"}', "{\nbroken\n", Buffer.alloc(500, 7)]) {
    expect(await readContent(content)).toMatchObject({
      formats: [],
      skipped: [{ line: null, reason: expect.stringContaining("not a log") }],
    });
  }
});

test("a cut archive or document keeps what came before the cut", async () => {
  for (const content of [gzipSync(text).subarray(0, -4), JSON.stringify(records, null, 2).slice(0, -9)]) {
    const { calls, skipped } = await readContent(content);
    expect(calls.length).toBeGreaterThanOrEqual(7);
    expect(skipped).toHaveLength(1);
  }
});

test("a 50 MB line keeps its size and its error, without NUL or lone surrogates", async () => {
  const filler = "all is well\n".repeat(2_100_000);
  const output = `a\0\ud800${filler}ls: invalid option -- y\n${filler}`;
  const [call] = (await readContent([{ command: "ls -y | cat", exitCode: 0, output }])).calls;
  expect(call.outputSize).toBe(output.length);
  expect(call.output).toMatch(/^a\ufffdall[\s\S]*invalid option -- y/);
  expect(call.output.length).toBeLessThan(8000);
}, 60_000);

test("limits are named", async () => {
  const { calls, skipped } = await readContent(
    `${text}{"tool":"t","input":${"[".repeat(300)}${"]".repeat(300)}}\n`,
  );
  expect(calls).toHaveLength(8);
  expect(skipped).toMatchObject([{ line: 9, reason: expect.stringContaining("200 levels") }]);
  expect(() => unpackedCounter(() => 2 ** 20)(2 ** 30)).toThrow("500 times");
});

test("blank lines are passed over, and counted", async () => {
  const { calls, skipped } = await readContent(`${text}${"\n \r\n".repeat(200_000)}  broken\n`);
  expect(calls).toHaveLength(8);
  expect(skipped).toMatchObject([{ line: 400_009 }]);
});

test("damage to some lines loses no other, and is reported", async () => {
  const damage = fc.array(fc.option(fc.integer({ min: 1, max: 40 })), { minLength: 7, maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(damage, async (cuts) => {
      const lines = records.map((record, n) => JSON.stringify(record).slice(0, cuts[n] ?? undefined));
      const { calls, skipped } = await readContent(lines.join("\n"));
      expect(calls.map((call) => call.id)).toEqual(
        records.filter((_, n) => !cuts[n]).map((record) => record.id),
      );
      expect(skipped.map((each) => each.line)).toEqual(cuts.flatMap((cut, n) => (cut ? [n + 1] : [])));
    }),
    { seed: 3, numRuns: 60 },
  );
});

test("no bytes make reading throw", async () => {
  const starts = fc.constantFrom(
    "",
    "{\n",
    "[",
    "command,id\n",
    "PK\x03\x04",
    "\x1f\x8b",
    "\xff\xfe",
    "\x28\xb5\x2f\xfd",
  );
  await fc.assert(
    fc.asyncProperty(starts, fc.uint8Array(), async (start, bytes) => {
      const { formats, skipped } = await readContent(Buffer.concat([Buffer.from(start, "latin1"), bytes]));
      expect(formats.length + skipped.length).toBeGreaterThan(0);
    }),
    { seed: 3, numRuns: 200 },
  );
}, 30_000);

test("merging is commutative, associative and idempotent, and a result beats none", () => {
  const [base] = readOwnCalls([{ command: "ls" }]).calls;
  const of = fc.constantFrom;
  const call = fc
    .record({
      status: of("unknown", "ok", "failed"),
      output: of("", "a", "b"),
      time: of(null, 1, 2),
      session: of("a", "b"),
      position: of(0, 1),
      model: of(null, "x", "y"),
      exitCode: of(null, 0, 1, -1),
      harness: of("agent", "pi"),
    })
    .map((fields) => ({ ...base, ...fields }));
  fc.assert(
    fc.property(call, call, call, (a, b, c) => {
      expect(mergeCalls(a, b)).toEqual(mergeCalls(b, a));
      expect(mergeCalls(mergeCalls(a, b), c)).toEqual(mergeCalls(a, mergeCalls(b, c)));
      expect(mergeCalls(mergeCalls(a, b), a)).toEqual(mergeCalls(a, b));
      expect(mergeCalls(base, a).status).toBe(a.status);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("a file that was closed is read no further", async () => {
  const { chunks, close } = await readFromDisk(import.meta.filename);
  await close();
  expect(await chunks.next()).toMatchObject({ done: true });
});

test("lists a folder that links to itself, and names a missing path", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sancho-list-"));
  writeFileSync(join(folder, "a"), "abc");
  symlinkSync(folder, join(folder, "loop"));
  expect((await listLogFiles([folder])).files).toMatchObject([{ path: join(folder, "a"), size: 3 }]);
  rmSync(folder, { recursive: true });
  await expect(listLogFiles([folder])).rejects.toThrow("There is no file or folder");
});
