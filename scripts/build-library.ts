import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { packagePath } from "../lib/package-root.ts";
import manifest from "../package.json" with { type: "json" };
import { inlinedBy, writeThirdParty } from "./third-party.ts";

const ENTRIES = ["index", "graphql"];
const sourceOf = (entry: string): string => packagePath("lib/adapters/library", `${entry}.ts`);

/** The runtime's parser is bundled, but a schema only works with the copy of `graphql` that built it. */
const callersGraphql: Plugin = {
  name: "callers-graphql",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^graphql$/ }, ({ importer }) =>
      importer === sourceOf("graphql") ? { external: true } : null,
    ),
};

/** Writes the declarations that the entries reach, and no others. */
async function buildTypes(outdir: string): Promise<void> {
  const all = join(outdir, "all-types");
  await promisify(execFile)(process.execPath, [
    packagePath("node_modules/typescript/bin/tsc"),
    ...ENTRIES.map(sourceOf),
    ...["--ignoreConfig", "--declaration", "--emitDeclarationOnly", "--noCheck", "--stripInternal"],
    ...["--module", "preserve", "--target", "es2023", "--rootDir", packagePath(), "--outDir", all],
  ]);
  const reached = new Set(ENTRIES.map((entry) => `adapters/library/${entry}`));
  for (const name of reached) {
    const text = readFileSync(join(all, "lib", `${name}.d.ts`), "utf8").replace(
      /"(\.[^"]*)\.ts"/g,
      (_, path: string) => {
        reached.add(join(dirname(name), path));
        return `"${path}.js"`;
      },
    );
    mkdirSync(dirname(join(outdir, "types", name)), { recursive: true });
    writeFileSync(join(outdir, "types", `${name}.d.ts`), text);
  }
  rmSync(all, { recursive: true });
  for (const entry of ENTRIES) {
    writeFileSync(join(outdir, `${entry}.d.ts`), `export * from "./types/adapters/library/${entry}.js";\n`);
  }
}

/** `sancho/runtime`, which is also a package by itself. Gives the files that it inlines. */
export async function buildLibrary(outdir: string): Promise<string[]> {
  rmSync(outdir, { recursive: true, force: true });
  const common = {
    bundle: true,
    platform: "node",
    target: "node20",
    logLevel: "silent",
    metafile: true as const,
    mainFields: ["module", "main"],
  } satisfies BuildOptions;
  const [library, errands] = await Promise.all([
    build({
      ...common,
      entryPoints: ENTRIES.map(sourceOf),
      outdir,
      format: "esm",
      splitting: true,
      plugins: [callersGraphql],
    }),
    build({
      ...common,
      entryPoints: [packagePath("lib/adapters/errand-runner.ts")],
      outfile: join(outdir, "errand-runner.cjs"),
      format: "cjs",
      minify: true,
    }),
    buildTypes(outdir),
  ]);
  const own = {
    name: "sancho-runtime",
    version: manifest.version,
    description: "Applies a Sancho bundle to the calls that a tool receives.",
    type: "module",
    engines: manifest.engines,
    types: "./index.d.ts",
    exports: { ".": "./index.js", "./graphql": "./graphql.js", "./package.json": "./package.json" },
    peerDependencies: { graphql: "^16" },
    peerDependenciesMeta: { graphql: { optional: true } },
  };
  writeFileSync(join(outdir, "package.json"), `${JSON.stringify(own, null, 2)}\n`);
  copyFileSync(packagePath("docs/library.md"), join(outdir, "README.md"));
  const inlined = [library, errands].flatMap(({ metafile }) => inlinedBy(metafile));
  writeThirdParty(outdir, own.name, inlined);
  return inlined;
}
