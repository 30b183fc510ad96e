import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { installHook } from "../adapters/hooks/install.ts";
import { installShim } from "../adapters/wrapper/shim.ts";
import { sanchoBin, tempDir } from "../testing/cli.ts";
import { bundleFile, bundleOf, program } from "../testing/enforce.ts";
import { checkInstalled } from "./check-installed.ts";

test("doctor names what keeps each hook and shim from working", async () => {
  const [home, bin] = [join(tempDir(), "it's home"), tempDir()];
  mkdirSync(home);
  const shims = join(home, "shims");
  for (const name of ["HOME", "SANCHO_HOME", "GEMINI_CLI_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR"])
    vi.stubEnv(name, home);
  vi.stubEnv("SANCHO_BUNDLE", "");
  vi.stubEnv("PATH", `${shims}:${bin}`);
  const report = async () =>
    (await checkInstalled()).map(({ name, status, detail }) => `${name}: ${status}: ${detail}`);
  expect(await report()).toEqual([]);

  const bundle = bundleFile(bundleOf([]), join(home, "rules.json"));
  const [here, moved] = [
    [process.execPath, sanchoBin],
    ["/old/bin/node", sanchoBin],
  ];
  const hook = (file, name, sancho, path) =>
    installHook(join(home, file), name, [...sancho, "hook", name, "--bundle", path]);
  hook("settings.json", "claude-code", here, bundle);
  hook("hooks.json", "codex", moved, bundle);
  hook(".gemini/settings.json", "gemini-cli", here, join(home, "none.json"));
  for (const tool of ["a", "b", "c"]) program(bin, tool, "");
  installShim(shims, "a", here, ["--bundle", bundle], "terminal");
  installShim(shims, "b", moved, ["--bundle", bundle]);
  installShim(shims, "c", here, []);
  installShim(shims, "d", here, []);
  expect(await report()).toEqual(
    [
      /^hook claude-code: ok: .*release 1$/,
      /^hook codex: fail: .*\/old\/bin\/node is gone/,
      /^hook gemini-cli: fail: .*none.json does not exist/,
      /^shim a: ok: .*release 1$/,
      /^shim b: fail: .*\/old\/bin\/node is gone/,
      /^shim c: ok: .*only records/,
      /^shim d: warn: .*no d on PATH/,
    ].map((row) => expect.stringMatching(row)),
  );

  const settings = join(home, "settings.json");
  writeFileSync(settings, readFileSync(settings, "utf8").replace(/ \|\| echo '.*?'/g, ""));
  expect((await report())[0]).toMatch(/warn: .*may block calls/);

  rmSync(bundle);
  vi.stubEnv("PATH", bin);
  const later = await report();
  expect(later[0]).toMatch(/warn: .*the last good one/);
  expect(later[5]).toMatch(/warn: .*comes first on PATH/);
});
