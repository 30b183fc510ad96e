#!/usr/bin/env node
// The commands that stand in a call's path have small bundles of their own, since they start once per call.
const ENFORCING = ["check", "exec", "mcp", "hook", "shim"];

const args = process.argv.slice(2);
const at = args.findIndex((word) => word !== "--json");
const enforcing = ENFORCING.includes(args[at]);
const entry = require("node:path").join(
  __dirname,
  "../dist",
  enforcing ? `enforce/${args[at]}.cjs` : "cli/main.js",
);

if (!require("node:fs").existsSync(entry)) {
  console.error("sancho: Sancho is not built yet; run `npm run build` in its folder.");
  process.exitCode = 1;
} else if (enforcing) {
  require("./load-cached.cjs")(entry).main(args.toSpliced(at, 1));
} else {
  import(require("node:url").pathToFileURL(entry).href);
}
