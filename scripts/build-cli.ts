import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { ENFORCE_COMMANDS } from "../lib/cli/enforce/usage.ts";
import { packagePath } from "../lib/package-root.ts";
import manifest from "../package.json" with { type: "json" };
import { buildLibrary } from "./build-library.ts";
import { inlinedBy } from "./third-party.ts";

const COMMON = {
  absWorkingDir: packagePath(),
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "silent",
  metafile: true as const,
} satisfies BuildOptions;

/** Bundled CommonJS packages still call `require`. */
const REQUIRE_BANNER =
  'import { createRequire as sanchoCreateRequire } from "node:module"; const require = sanchoCreateRequire(import.meta.url);';

async function buildMain(outdir: string): Promise<string[]> {
  const workers = readdirSync(packagePath("lib"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".worker.ts"))
    .map((file) => packagePath("lib", file));
  const entries = [packagePath("lib/cli/main.ts"), packagePath("lib/trials/dry/stand-in.ts"), ...workers];
  const { metafile } = await build({
    ...COMMON,
    entryPoints: entries.map((file) => ({ in: file, out: basename(file, ".ts") })),
    outdir,
    format: "esm",
    splitting: true,
    // Less to parse at each start. Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    external: ["@electric-sql/pglite", "pg-native"],
    // Its default build requires its own files in a way that no bundler can follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    banner: { js: REQUIRE_BANNER },
  });
  return inlinedBy(metafile);
}

/** Most calls need none of these, and the others need them at once, so they cannot be left to an `import()`. */
const ON_FIRST_USE: Record<string, string[]> = {
  "logs/redact.ts": ["createRedactor"],
  "secrets/rule-set.ts": ["rangesByRules"],
  "secrets/command-lines.ts": ["findInHits"],
  "bytes/encoding-lite.js": ["legacyHookDecode"],
};
/** The wrapper has the least time to start in, and only a `forgive` rule needs these. */
const ON_FIRST_USE_BY_EXEC: typeof ON_FIRST_USE = {
  ...ON_FIRST_USE,
  "forgive/command-line.ts": ["wordsLeniency"],
  "runtime/hidden-errors.ts": ["hiddenErrors"],
  "runtime/nearest.ts": ["byLikeness", "nearest"],
  "forgive/operation.ts": ["operationLeniency", "refuseStrayKeys"],
};

/** The bin runs a file as a script and calls its value, which spares it a copy of the text. `require` loads it too. */
const AS_FUNCTION =
  "(run=>this===globalThis?run:run(module,exports,require,__dirname))(function(module,exports,require,__dirname){";

/**
 * CommonJS starts faster than ESM, but esbuild cannot split it. So each `import()` becomes a file of its
 * own here, and a call that does not need it never pays for parsing it.
 */
async function buildCommonJs(entries: string[], outdir: string): Promise<string[]> {
  const queue = new Set(entries);
  const nameOf = (file: string): string => `${parse(file).name}.cjs`;
  const lazy = (deferred: typeof ON_FIRST_USE): Plugin => ({
    name: "lazy",
    setup({ onResolve, onLoad }) {
      onResolve(
        { filter: /^\..*\.(?:ts|cjs)$|^@exodus\/bytes\/encoding-lite/ },
        ({ kind, path, resolveDir, namespace }) => {
          if (namespace === "deferred") return { external: true };
          const file = path.startsWith(".") ? resolve(resolveDir, path) : packagePath("node_modules", path);
          const names = deferred[`${basename(dirname(file))}/${basename(file)}`];
          // No module is imported for its effects, so a table that nothing reads need not be built.
          if (kind !== "dynamic-import" && !names) return { path: file, sideEffects: false };
          queue.add(file);
          const bundle = `./${nameOf(file)}`;
          return names
            ? { path: bundle, namespace: "deferred", pluginData: names }
            : { path: bundle, external: true };
        },
      );
      onLoad({ filter: /package\.json$/ }, () => ({
        contents: JSON.stringify({ version: manifest.version }),
        loader: "json",
      }));
      onLoad({ filter: /./, namespace: "deferred" }, ({ path, pluginData: names }) => ({
        contents: (names as string[])
          .map((name) => `export const ${name} = (...input) => require("${path}").${name}(...input);`)
          .join("\n"),
      }));
    },
  });
  const written = new Map<string, string[]>();
  for (const entry of queue) {
    const outfile = join(outdir, nameOf(entry));
    if (written.has(outfile)) throw new Error(`Two lazily loaded modules are called ${basename(entry)}.`);
    const { metafile } = await build({
      ...COMMON,
      entryPoints: [entry],
      outfile,
      format: "cjs",
      minify: true,
      banner: { js: AS_FUNCTION },
      footer: { js: "})" },
      mainFields: ["module", "main"],
      supported: { "dynamic-import": false },
      define: { "import.meta.dirname": "__dirname" },
      plugins: [lazy(basename(entry) === "exec.ts" ? ON_FIRST_USE_BY_EXEC : ON_FIRST_USE)],
    });
    written.set(outfile, inlinedBy(metafile));
  }
  return [...written.values()].flat();
}

/** Writes `cli` and `enforce`, which the bin loads, and gives the files that they inline. */
export async function buildCommands(outDir: string): Promise<string[]> {
  const out = (folder: string): string => resolve(packagePath(), outDir, folder);
  for (const folder of ["cli", "enforce"]) rmSync(out(folder), { recursive: true, force: true });
  const commands = ENFORCE_COMMANDS.map(({ name }) => packagePath("lib/cli/enforce", `${name}.ts`));
  const results = await Promise.allSettled([buildMain(out("cli")), buildCommonJs(commands, out("enforce"))]);
  return results.flatMap((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value;
  });
}

export async function buildCli(outDir = "dist"): Promise<string[]> {
  const library = resolve(packagePath(), outDir, "runtime");
  return (await Promise.all([buildCommands(outDir), buildLibrary(library)])).flat();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildCli(process.argv[2]);
