// node parse-args.js list --status Done
import { parseArgs } from "node:util";
import { loadGuard } from "sancho/runtime";

const options = { state: { type: "string" }, sort: { type: "string" } };

const guard = await loadGuard(new URL("rules.json", import.meta.url));
const { values } = parseArgs({ args: guard.argv("todo"), options, allowPositionals: true });

console.log(JSON.stringify(values));
