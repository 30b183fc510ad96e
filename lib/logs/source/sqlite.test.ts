import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readAll, readContent } from "../../testing/read-logs.ts";
import { listLogFiles } from "../files.ts";

const part = (callID) => ({
  type: "tool",
  callID,
  tool: "bash",
  state: { status: "completed", input: { command: "ls -y" }, output: "no\né", metadata: { exit: 2 } },
});
const insert = (id) => `INSERT INTO part VALUES ('${id}', 'm', '${JSON.stringify(part(id))}');`;
const STORE = `PRAGMA journal_mode = WAL;
  CREATE TABLE session (id, directory, version); INSERT INTO session VALUES ('s', '/kiln', '1');
  CREATE TABLE message (id, session_id, time_created, data); INSERT INTO message VALUES ('m', 's', 1, '{"modelID":"x"}');
  CREATE TABLE part (id, message_id, data); INSERT INTO part VALUES ('t', 'm', '{"type":"text"}');`;

test.skipIf(spawnSync("sqlite3", ["-version"]).error)(
  "OpenCode's store gives the calls of its export, also while it is written",
  async () => {
    const folder = mkdtempSync(join(tmpdir(), "sancho store?"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "opencode.db");
    execFileSync("sqlite3", [path, STORE + insert("a")]);
    const messages = [{ info: { id: "m", modelID: "x" }, parts: [part("a")] }];
    const exported = await readContent([{ info: { id: "s", directory: "/kiln", version: "1" }, messages }]);
    expect(exported.calls).toHaveLength(1);
    expect(await readAll(path)).toEqual(exported);
    expect(readdirSync(folder)).toEqual(["opencode.db"]);

    const before = await listLogFiles([path]);
    const writer = spawn("sqlite3", [path]);
    writer.stdin.write(`${insert("b")} INSERT INTO part VALUES ('c', 'm', '{'); SELECT 1;\n`);
    await once(writer.stdout, "data");
    const [live, after] = [await readAll(path), await listLogFiles([path])];
    writer.stdin.end("DROP TABLE part;\n");
    await once(writer, "close");
    expect(live).toMatchObject({ calls: [{ id: "a" }, { id: "b" }], skipped: [{ line: 3 }] });
    expect(after).not.toEqual(before);

    expect((await readAll(path)).skipped[0].reason).toContain("not OpenCode's");
    vi.stubEnv("PATH", folder);
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await readAll(path)).skipped[0].reason).toContain("install the sqlite3 program");
  },
);
