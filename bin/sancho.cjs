#!/usr/bin/env node
// One file, since each `require` costs every call a millisecond.
const fs = require("node:fs");
const { Script } = require("node:vm");

const DIST = `${__dirname}/../dist`;
const ENFORCE = `${DIST}/enforce`;
/** A cache holds what calls have compiled. So the first calls all add to it, and then a share of them. */
const RENEWED = { first: 8, share: 1 / 64 };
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
    for (const [path, { script, count }] of uncached) {
      fs.writeFileSync(
        `${path}.${process.pid}`,
        Buffer.concat([script.createCachedData(), Buffer.of(count)]),
      );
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
  const script = new Script(fs.readFileSync(file, "utf8"), { filename: file, cachedData });
  // The last byte, which V8 ignores, counts the renewals.
  const count = cachedData && !script.cachedDataRejected ? cachedData[cachedData.length - 1] : 0;
  if (count < RENEWED.first || Math.random() < RENEWED.share) {
    if (uncached.size === 0) process.once("exit", writeCaches);
    uncached.set(cache, { script, count: Math.min(count + 1, RENEWED.first) });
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
