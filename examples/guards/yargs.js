// node yargs.js list --status Done
import { loadGuard } from "sancho/runtime";
import yargs from "yargs";

const options = { state: { choices: ["open", "completed"] }, sort: { choices: ["created", "updated"] } };

const guard = await loadGuard(new URL("rules.json", import.meta.url));
yargs(guard.argv("todo"))
  .command("list", "list tasks", options, ({ state, sort }) => console.log(JSON.stringify({ state, sort })))
  .strict()
  .parse();
