import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { remoteOf } from "../../logs/values.ts";
import { parseFilter } from "../../queries/filter.ts";
import { mistakeRate } from "../../queries/mistake-rate.ts";
import { decide } from "../../runtime/decide.ts";
import { tempDir } from "../../testing/cli.ts";
import { onOneDatabase } from "../../testing/database.ts";
import { jsonLines, WRONG } from "../../testing/desk-log.ts";
import { release, STATUS_ALIAS } from "../../testing/releases.ts";
import { removeCalls } from "../calls/remove.ts";
import { groupFolders } from "./group.ts";

/** Each folder is a path, or a path and its remotes. */
function projectsOf(...given) {
  const folders = given
    .map((each) => [each].flat())
    .map(([name, ...remotes]) => ({ name, remotes, apart: false, mergedInto: null }));
  const grouped = groupFolders(folders);
  return folders.map((folder) => grouped.find(({ name }) => name === folder.name).project);
}

test.each([
  "/home/al/src/shop/.claude/worktrees/fix",
  "/home/al/src/shop/.claude/worktrees/a/.claude/worktrees/b",
  "/home/al/src/shop/.worktrees/feature/login",
  "/home/al/src/shop/.cursor/worktrees/x/src",
  "/home/al/src/shop/.conductor/oslo",
  "/home/al/src/shop.worktrees/fix",
  "/home/al/src/shop__worktrees/fix",
  "/home/al/src/shop-worktrees/fix",
  "/home/al/src/shop/worktrees/fix",
  "/home/al/.codex/worktrees/418c/shop",
  "/home/al/.cursor/worktrees/shop/kyo/web",
  "/home/al/.claude-worktrees/shop/fix",
  "/home/al/conductor/workspaces/shop/oslo",
  "/home/al/.treehouse/shop-8d75ad/1/shop",
])("%s is a worktree of its checkout", (folder) => {
  expect(projectsOf(folder, "/home/al/src/shop")).toEqual(["/home/al/src/shop", "/home/al/src/shop"]);
});

const codex = (id, user = "al") => `/Users/${user}/.codex/worktrees/${id}/cli`;

test.each([
  ["C:\\git\\car", ["C:\\git\\car\\.worktrees\\1"]],
  ["c:\\git\\car", ["c:\\git\\car", "C:/git/Car/", "\\\\?\\C:\\git\\car\\.claude\\worktrees\\x"]],
  ["C:\\Users\\al\\Car", ["C:\\Users\\al\\Car", "C:\\Users\\al\\.codex\\worktrees\\1\\Car"]],
  ["/Users/al/…/cli", [codex(1), codex(2), "/Users/al/.cursor/worktrees/cli/x"]],
  ["h/o/cli", [[codex(1), "h/o/cli"], codex(2), "/Users/al/cli", ["/srv/cli-fix", "h/o/cli"]]],
  ["/workspace", [["/workspace", "h/o/a", "h/o/b"]]],
])("%s is one project", (project, folders) => {
  expect(projectsOf(...folders)).toEqual(folders.map(() => project));
});

test.each([
  ["two checkouts of one name", [codex(1), codex(2), "/Users/al/a/cli", "/Users/al/b/cli"]],
  ["other people's", [codex(1), codex(1, "bo"), "/Users/cy/cli", "cli"]],
  ["a subfolder of that name", [codex(1), "/Users/al/shop", "/Users/al/shop/apps/cli"]],
  ["two remotes", [[codex(1), "h/o/cli"], [codex(2), "h/p/cli"], codex(3)]],
  ["a home's worktrees", ["/home/al", "/home/al/.worktrees/a", "/home/al/worktrees/b"]],
  ["those of many repositories", ["/home/al/src", "/home/al/src/.worktrees/a", "/home/al/src/.worktrees/b"]],
  ["a folder beside no checkout", ["/srv/team-worktrees/a", "/srv/team-worktrees/b"]],
  ["a shared beginning", ["/srv/shop", "/srv/shop-admin", "/srv/Shop"]],
])("what may be different repositories stays apart: %s", (_, folders) => {
  expect(new Set(projectsOf(...folders)).size).toBe(folders.length);
});

test.each([
  ["git@GitHub.com:Shop/api.git", "github.com/shop/api"],
  ["https://al:p/w@d@github.com/shop/api/?token=x", "github.com/shop/api"],
  ["ssh://git@git.example.com:2222/shop/web/api.git", "git.example.com/shop/web/api"],
  ["../origin.git", null],
  ["file:///tmp/origin.git", null],
  ["C:\\origin.git", null],
])("the remote %s is %s", (url, remote) => {
  expect(remoteOf(url)).toBe(remote);
});

onOneDatabase("projects", (sancho) => {
  const work = (...folders) =>
    sancho.send(folders.map((project) => ({ ...WRONG, session: project, project })));
  const listed = async () =>
    Object.fromEntries((await sancho.api("GET /projects")).items.map(({ id, calls }) => [id, calls]));
  const callsIn = async (project) => (await mistakeRate(sancho.context, parseFilter({ project }))).calls;

  test("merges hold for later worktrees and remotes, can be undone, and change no rule", async () => {
    await work("/a", "/a/.worktrees/1", "/b");
    await release(sancho, { ...STATUS_ALIAS, when: { project: ["/a/.worktrees/1"] } });
    expect(await listed()).toEqual({ "/a": 2, "/b": 1 });
    await sancho.api("POST /projects/merge", { names: ["/a"], into: "/b" });
    await expect(sancho.api("POST /projects/merge", { names: ["/b"], into: "/a" })).rejects.toThrow(
      "Owner has changed /a since you saw it: it is now part of /b.",
    );
    await work("/a/.worktrees/2");
    expect([await callsIn("/b"), await callsIn("/a/.worktrees/1")]).toEqual([4, 1]);
    const bundle = JSON.parse((await sancho.api("GET /releases/export")).text);
    const outcomeIn = (project) => decide(bundle, { argv: ["desk", "--status", "x"] }, { project }).outcome;
    expect(["/a/.worktrees/1", "/b"].map(outcomeIn)).toEqual(["rewrite", "pass"]);

    const file = join(tempDir(), "rollout.jsonl");
    const git = { repository_url: "https://al:pw@example.com/shop/api.git" };
    const call = { type: "function_call", call_id: "c", name: "shell", arguments: '{"command":["ls"]}' };
    writeFileSync(
      file,
      jsonLines([
        { type: "session_meta", payload: { id: "x", cwd: "/b", git } },
        { type: "response_item", payload: call },
      ]),
    );
    await sancho.import(file);
    expect(await listed()).toEqual({ "example.com/shop/api": 5 });
    await sancho.api("POST /projects/unmerge", { names: ["/a"], from: "example.com/shop/api" });
    await sancho.api("POST /projects/unmerge", { names: ["/a/.worktrees/2"], from: "/a" });
    expect(await listed()).toEqual({ "example.com/shop/api": 2, "/a": 2, "/a/.worktrees/2": 1 });

    await sancho.db.transaction(async (db) =>
      removeCalls(
        db,
        (await db.prisma.call.findMany()).map(({ id }) => id),
      ),
    );
    await sancho.settle();
    expect((await sancho.db.prisma.folder.findMany()).map(({ name }) => name)).toEqual(["/a/.worktrees/2"]);
  });

  test("a merge stays with the chosen project when one of its worktrees turns out to be doubtful", async () => {
    const [shop, worktree] = ["/home/al/src/shop", "/home/al/.codex/worktrees/1/shop"];
    await work(shop, worktree, "/srv/store");
    await sancho.api("POST /projects/merge", { names: ["/srv/store"], into: shop });
    await work("/home/al/work/shop");
    expect(await listed()).toEqual({ [shop]: 2, [worktree]: 1, "/home/al/work/shop": 1 });
  });
});
