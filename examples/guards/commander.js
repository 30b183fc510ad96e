// node commander.js list --status Done
import { Command, Option } from "commander";
import { loadGuard } from "sancho/runtime";

const program = new Command("todo");
program
  .command("list")
  .addOption(new Option("--state <state>").choices(["open", "completed"]))
  .addOption(new Option("--sort <order>").choices(["created", "updated"]))
  .action((options) => console.log(JSON.stringify(options)));

const guard = await loadGuard(new URL("rules.json", import.meta.url));
program.parse(guard.argv("todo"), { from: "user" });
