import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../lib/package-root.ts";
import { demoLog } from "../lib/testing/calls.ts";
import { startServer } from "../lib/testing/server.ts";
import { expect, test } from "./fixtures.ts";

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--no-audit", "--no-fund", "--loglevel=error"], { cwd });

const DECIDE = `import { decide, readBundle } from "sancho/runtime";
  const call = { argv: ["tracker", "issue", "list", "--state", "Done"] };
  console.log(decide(readBundle(process.argv[1]), call).argv.join(" "));`;

async function expectWorkingInstall(page, install) {
  const project = mkdtempSync(join(tmpdir(), "sancho-user-"));
  writeFileSync(join(project, "package.json"), "{}");
  install(project);
  const sancho = await startServer({ bin: join(project, "node_modules", ".bin", "sancho") });
  try {
    const packed = (name) => readFileSync(join(project, "node_modules/sancho/dist", name), "utf8");
    const held = JSON.parse(packed("sbom.cdx.json")).components.map(({ name }) => name);
    // Inlined in a command, inlined in a page, copied, and declared.
    expect(held).toEqual(expect.arrayContaining(["commander", "recharts", "next", "@electric-sql/pglite"]));
    expect(held).not.toContain("vitest");
    expect(packed("THIRD-PARTY-NOTICES.txt")).toMatch(/^recharts [\d.]+ \(MIT\)\s+The MIT License/m);

    expect(await sancho.json("import", demoLog)).toMatchObject({ calls: 132, newCalls: 132 });
    await page.goto(`${sancho.url}/catalog`);
    await expect(page.getByRole("table")).toContainText("unstarted");

    await sancho.json("rules", "approve", "--recommended");
    await sancho.json("release");
    const bundle = (await sancho.run(["export"])).stdout;
    const decided = execFileSync(process.execPath, ["--input-type=module", "-e", DECIDE, bundle], {
      cwd: project,
    });
    expect(String(decided)).toBe("tracker issue list --state completed\n");
  } finally {
    await sancho.stop();
    rmSync(project, { recursive: true });
  }
}

test("installed from a tarball, outside the checkout, it serves, imports and decides", async ({ page }) => {
  await expectWorkingInstall(page, (project) => {
    npm(packagePath(), "pack", "--ignore-scripts", "--pack-destination", project);
    npm(
      project,
      "install",
      "--prefer-offline",
      `./${readdirSync(project).find((name) => name.endsWith(".tgz"))}`,
    );
  });
});

test("installed from a git URL, it builds itself and does the same", async ({ page }) => {
  test.skip(!process.env.SANCHO_TEST_SLOW, "Installs and builds everything again; set SANCHO_TEST_SLOW=1.");
  test.setTimeout(1_200_000);
  await expectWorkingInstall(page, (project) => npm(project, "install", `git+file://${packagePath()}`));
});
