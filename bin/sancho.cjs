#!/usr/bin/env node
// One file, since each `require` costs every call a millisecond.
const fs = require("node:fs");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

function readCache(path) {
  try {
    return fs.readFileSync(path);
  } catch {
    return undefined;
  }
}

function writeCache(path, script) {
  try {
    fs.accessSync(dirname(path), fs.constants.W_OK);
    fs.writeFileSync(`${path}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${path}.${process.pid}`, path);
  } catch {
    // A read-only installation only starts a little more slowly.
  }
}

/**
 * `require` with V8's code cache, which Node 20 does not offer. The cache lies beside the bundle, where only
 * someone who could change the code itself can change it. It is written on exit, to hold what a call has compiled.
 */
function loadCached(file) {
  const cache = `${file}.${process.version}-${process.arch}-${fs.statSync(file).mtimeMs}.cache`;
  const cachedData = readCache(cache);
  const source = `(function (module, exports, require, __dirname) {${fs.readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once("exit", () => writeCache(cache, script));
  const loaded = { exports: {} };
  const requireBeside = (name) => require(name.startsWith("./") ? `${dirname(file)}/${name}` : name);
  script.runInThisContext()(loaded, loaded.exports, requireBeside, dirname(file));
  return loaded.exports;
}

// The commands that stand in a call's path have small bundles of their own, since they start once per call.
const ENFORCING = ["check", "exec", "mcp", "proxy", "hook", "shim"];

const args = process.argv.slice(2);
const at = args.findIndex((word) => word !== "--json");
const enforcing = ENFORCING.includes(args[at]);
const entry = join(__dirname, "../dist", enforcing ? `enforce/${args[at]}.cjs` : "cli/main.js");

if (!fs.existsSync(entry)) {
  console.error("sancho: Sancho is not built yet; run `npm run build` in its folder.");
  process.exitCode = 1;
} else if (enforcing) {
  loadCached(entry).main(args.toSpliced(at, 1));
} else {
  import(require("node:url").pathToFileURL(entry).href);
}
