// Builds dist/: the pages, the command line, the library and an empty database. Does nothing when it is up to date.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { digest } from "../lib/digest.ts";
import { packagePath } from "../lib/package-root.ts";
import manifest from "../package.json" with { type: "json" };
import { buildCli } from "./build-cli.ts";
import { ensureEmptyDatabase } from "./empty-database.ts";
import { generateClient } from "./generate.ts";
import { filesIn, mappedIn, writeThirdParty } from "./third-party.ts";

const FOLDERS = ["app", "components", "lib", "prisma", "public", "scripts"];
const FILES = ["package-lock.json", "next.config.js", "tsconfig.json"];

function sourceStamp(): string {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" }).map(
      (file) => `${folder}/${file}`,
    ),
  );
  const sources = [...FILES, ...inFolders]
    .filter((file) => !/^lib\/(generated|testing)|\.test\.ts$/.test(file))
    .sort();
  const states = sources
    .map((file) => ({ file, stats: statSync(packagePath(file)) }))
    .filter(({ stats }) => stats.isFile());
  return digest(states.map(({ file, stats }) => `${file} ${stats.size} ${stats.mtimeMs}`).join("\n"));
}

/** Gives the files that it inlined or copied. */
function buildPages(): string[] {
  const { status } = spawnSync(process.execPath, [packagePath("node_modules/next/dist/bin/next"), "build"], {
    cwd: packagePath(),
    // To stderr, since `npm pack` prints the tarball's name on stdout for scripts to read.
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
  rmSync(packagePath("dist/web"), { recursive: true, force: true });
  // Dereferenced, because npm drops the symbolic links that Turbopack makes.
  const copy = (from: string, to: string): void =>
    cpSync(packagePath(from), packagePath(to), {
      recursive: true,
      dereference: true,
      filter: (file) => !file.endsWith(".map"),
    });
  for (const part of [".next", "node_modules", "package.json"])
    copy(`.next/standalone/${part}`, `dist/web/${part}`);
  copy(".next/static", "dist/web/.next/static");
  copy("public", "dist/web/public");
  const inlined = [".next/server", ".next/static"].flatMap((folder) => mappedIn(packagePath(folder)));
  // Tailwind writes its own styles into the sheet, where no source map names it.
  return [...inlined, ...filesIn(packagePath("dist/web/node_modules")), "node_modules/tailwindcss"];
}

const stampFile = packagePath("dist/.stamp");
const stamp = sourceStamp();
if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== stamp) {
  console.error("Building Sancho…");
  rmSync(stampFile, { force: true });
  generateClient();
  await ensureEmptyDatabase();
  const held = [...(await buildCli()), ...buildPages()];
  const declared = Object.keys(manifest.dependencies).map((name) => `node_modules/${name}`);
  writeThirdParty(packagePath("dist"), manifest.name, [...held, ...declared]);
  writeFileSync(stampFile, stamp);
}
