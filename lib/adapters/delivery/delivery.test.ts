import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { sancho, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, listen } from "../../testing/enforce.ts";
import { generateSigningKey, signBundle } from "../signature.ts";
import { followBundle } from "./follow.ts";
import { loadBundle } from "./load.ts";
import { bundleSource } from "./source.ts";

const release = (number, rest) =>
  bundleOf([{ tool: "echo", type: "alias", of: "param", from: "--old", to: `--v${number}` }], {
    release: number,
    ...rest,
  });
const load = async (source, options) => {
  const { bundle, warnings } = await loadBundle(source, options);
  return [bundle?.release ?? null, warnings.join(" ")];
};
const fresh = { fresh: true };

describe("from a file", () => {
  test("the last good bundle serves while the file is broken or gone", async () => {
    const path = bundleFile(release(1));
    const source = bundleSource(path, "", tempDir());
    expect(await load(source)).toEqual([1, ""]);
    writeFileSync(path, '{"format": 1, "cat');
    expect(await load(source)).toEqual([1, expect.stringMatching(/not valid JSON.*using release 1/)]);
    rmSync(path);
    expect(await load(source)).toEqual([1, expect.stringContaining("does not exist")]);
    bundleFile(release(2), path);
    expect(await load(source)).toEqual([2, ""]);
  });

  test("a rule that is not understood is skipped and reported, from the cache too", async () => {
    const source = bundleSource(bundleFile(bundleOf([{ tool: "echo", type: "teleport" }])), "", tempDir());
    for (const _ of [1, 2])
      expect(await load(source)).toEqual([1, expect.stringMatching(/Skipped 1 rule.*r1/)]);
  });

  test("a home that cannot be written costs only the cache", async () => {
    const path = bundleFile(release(1));
    expect(await load(bundleSource(path, "", join(path, "home")))).toEqual([1, ""]);
  });

  test("a running server follows its file", async () => {
    const path = bundleFile(release(1));
    const followed = await followBundle(bundleSource(path, "", tempDir()), () => {});
    await vi.waitFor(() => {
      bundleFile(release(2), path);
      expect(followed.current().release).toBe(2);
    }, 20_000);
    followed.stop();
  });
});

describe("with a key pinned", () => {
  const { privateKey, publicKey } = generateSigningKey();
  const signed = (number, rest) => signBundle(release(number, rest), privateKey);

  test.each([
    ["unsigned", release(3)],
    ["altered", { ...signed(3), rules: [] }],
    ["not the pinned key's", signBundle(release(3), generateSigningKey().privateKey)],
    ["older than release 2", signed(1)],
  ])("a bundle that is %s is refused", async (reason, bad) => {
    const path = bundleFile(signed(2));
    const source = bundleSource(path, publicKey, tempDir());
    expect(await load(source)).toEqual([2, ""]);
    bundleFile(bad, path);
    expect(await load(source)).toEqual([2, expect.stringContaining(reason)]);
  });

  test("numbers count within a catalog, wherever the file lies", async () => {
    const home = tempDir();
    const from = (bundle) => bundleSource(bundleFile(bundle), publicKey, home);
    const early = from(signed(4));
    await load(early);
    await load(from(signed(5)));
    expect(await load(early)).toEqual([5, expect.stringContaining("older")]);
    expect(await load(from(signed(1, { catalog: "other" })))).toEqual([1, ""]);
  });

  test("what was cached without the key is not trusted with it", async () => {
    const [path, home] = [bundleFile(release(1)), tempDir()];
    await load(bundleSource(path, "", home));
    expect(await load(bundleSource(path, publicKey, home))).toEqual([
      null,
      expect.stringContaining("unsigned"),
    ]);
  });

  test("a signed rule of a later version does not break the signature", async () => {
    const path = bundleFile(signBundle(bundleOf([{ tool: "echo", type: "teleport" }]), privateKey));
    expect((await load(bundleSource(path, publicKey, tempDir())))[0]).toBe(1);
  });
});

describe("from a URL", () => {
  async function serve() {
    const state = { body: JSON.stringify(release(1)), etag: '"1"', cutShort: false, requests: [] };
    const server = await listen((request, response) => {
      state.requests.push(request.headers);
      if (request.headers["if-none-match"] === state.etag) return response.writeHead(304).end();
      response.writeHead(200, {
        etag: state.etag,
        "content-length": state.body.length + (state.cutShort ? 9 : 0),
      });
      if (state.cutShort) response.write(state.body, () => response.destroy());
      else response.end(state.body);
    });
    return Object.assign(state, server, { source: bundleSource(server.url, "", tempDir()) });
  }

  test("the ETag survives a bare 304, and is not taken from a bundle that was not activated", async () => {
    const server = await serve();
    for (const _ of [1, 2, 3]) expect(await load(server.source, fresh)).toEqual([1, ""]);
    Object.assign(server, { body: "<html>", etag: '"2"' });
    expect(await load(server.source, fresh)).toEqual([1, expect.stringContaining("not valid JSON")]);
    Object.assign(server, { body: JSON.stringify(release(2)), cutShort: true });
    expect((await load(server.source, fresh))[0]).toBe(1);
    server.cutShort = false;
    expect(await load(server.source, fresh)).toEqual([2, ""]);
    expect(server.requests.map((headers) => headers["if-none-match"])).toEqual([
      undefined,
      ...Array(5).fill('"1"'),
    ]);
  });

  test("the token is not sent across a redirect", async () => {
    vi.stubEnv("SANCHO_TOKEN", "sesame");
    const target = await serve();
    let seen = null;
    const first = await listen((request, response) => {
      seen = request.headers.authorization;
      response.writeHead(302, { location: target.url }).end();
    });
    expect(await load(bundleSource(first.url, "", tempDir()))).toEqual([1, ""]);
    expect([seen, target.requests[0].authorization]).toEqual(["Bearer sesame", undefined]);
  });

  test("on this computer the next call has the new release, also in a running server", async () => {
    const server = await serve();
    const followed = await followBundle(server.source, () => {});
    Object.assign(server, { body: JSON.stringify(release(2)), etag: '"2"' });
    const seen = [];
    await Promise.all(
      [1, 2].map((call) => followed.inTurn(() => seen.push([call, followed.current().release]))),
    );
    expect(seen).toEqual([
      [1, 2],
      [2, 2],
    ]);
    followed.stop();
    Object.assign(server, { body: JSON.stringify(release(3)), etag: '"3"' });
    expect(await load(server.source)).toEqual([3, ""]);
    await server.close();
    expect(await load(server.source)).toEqual([3, ""]);
  });

  test("elsewhere a recent cache serves and is refreshed in the background, an old one is not used, and offline works", async () => {
    vi.stubEnv("SANCHO_REFRESH", "1000");
    const server = await serve();
    const env = { SANCHO_HOME: server.source.home };
    const folder = join(server.source.home, "bundles");
    const execAfter = async (seconds, number) => {
      Object.assign(server, { body: JSON.stringify(release(number)), etag: `"${number}"` });
      const then = Date.now() / 1000 - seconds;
      for (const name of readdirSync(folder)) utimesSync(join(folder, name), then, then);
      const command = ["exec", "--bundle", server.url, "--", "echo", "--old"];
      return (await sancho(command, { env: { ...env, SANCHO_REFRESH: "1000" } })).stdout;
    };
    await load(server.source);
    expect(await execAfter(3000, 2)).toBe("--v2\n");
    expect(await execAfter(1000, 3)).toBe("--v2\n");
    await vi.waitFor(async () => expect((await load(server.source))[0]).toBe(3), 30_000);
    await server.close();
    const offline = await sancho(["check", "--bundle", server.url, "--", "echo", "--old"], { env });
    expect(offline).toMatchObject({
      code: 0,
      stdout: "echo --v3\n",
      stderr: expect.stringContaining("last good"),
    });
  });
});
