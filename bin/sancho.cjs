#!/usr/bin/env node
// One file, since each `require` costs every call a millisecond.
const fs = require("node:fs");
const { Script } = require("node:vm");

const DIST = `${__dirname}/../dist`;
const ENFORCE = `${DIST}/enforce`;
/** The share of calls that add to a cache. The first may have been `--help`, and compiled next to nothing. */
const RENEWED = 1 / 32;
/** Scripts whose cache is to be written, by its path. */
const uncached = new Map();

function readCache(path) {
  try {
    return fs.readFileSync(path);
  } catch {
    return undefined;
  }
}

function writeCaches() {
  try {
    fs.accessSync(ENFORCE, fs.constants.W_OK);
    for (const [path, script] of uncached) {
      fs.writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      fs.renameSync(`${path}.${process.pid}`, path);
    }
  } catch {
    // A read-only installation only starts more slowly.
  }
}

/**
 * `require` with V8's code cache, which Node 20 does not offer. The cache lies beside the bundle, where only
 * someone who could change the code itself can change it. It is written on exit, to hold what a call has compiled.
 */
function loadCached(name) {
  const file = ENFORCE + name.slice(1);
  const cache = `${file}.${process.version}-${process.arch}-${fs.statSync(file).mtimeMs}.cache`;
  const cachedData = readCache(cache);
  const source = `(function (module, exports, require, __dirname) {${fs.readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected || Math.random() < RENEWED) {
    if (uncached.size === 0) process.once("exit", writeCaches);
    uncached.set(cache, script);
  }
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, loaded.exports, requireCached, ENFORCE);
  return loaded.exports;
}

const modules = {};

function requireCached(name) {
  modules[name] ??= name.startsWith("./") ? loadCached(name) : require(name);
  return modules[name];
}

// The commands that stand in a call's path have small bundles of their own, since they start once per call.
const ENFORCING = ["check", "exec", "mcp", "proxy", "hook", "shim"];

const args = process.argv.slice(2);
const at = args.findIndex((word) => word !== "--json");
const enforcing = ENFORCING.includes(args[at]);
const entry = enforcing ? `${ENFORCE}/${args[at]}.cjs` : `${DIST}/cli/main.js`;

if (!fs.existsSync(entry)) {
  console.error("sancho: Sancho is not built yet; run `npm run build` in its folder.");
  process.exitCode = 1;
} else if (enforcing) {
  requireCached(`./${args[at]}.cjs`).main(args.toSpliced(at, 1));
} else {
  import(require("node:url").pathToFileURL(entry).href);
}
