import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError, Option } from "commander";
import { isSanchoError } from "../errors.ts";
import { packagePath } from "../package-root.ts";
import { explainFailure } from "../services/failures.ts";
import { RULE_STATUSES } from "../services/rules/state.ts";
import { COMPLETE_HELP, lazy, wholeNumber, withProbeOptions } from "./arguments.ts";
import { ENFORCE_COMMANDS } from "./enforce/usage.ts";
import { note } from "./output.ts";
import { addTeamCommands } from "./team-commands.ts";
import { addTrialCommands } from "./trial/commands.ts";
import { V8_FLAGS } from "./v8-flags.ts";

for (const flag of V8_FLAGS) setFlagsFromString(flag);

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };

const program = new Command("sancho")
  .description("Turn the mistakes that AI agents make with your tools into rules that absorb them.")
  .version(version)
  .option("--json", "print the result as JSON")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

program
  .command("serve")
  .description("run the dashboard")
  .addOption(
    new Option("--port <N>", "the port; 0 takes any free one")
      .env("PORT")
      .default(4747)
      .argParser(wholeNumber(65_535)),
  )
  .addOption(new Option("--host <H>", "the address to listen on").env("SANCHO_HOST").default("127.0.0.1"))
  .option("--no-worker", "leave the background work to `sancho worker`")
  .option("--demo", "load the demo")
  .option("--open", "open it in the browser")
  .option("--mcp", "serve the catalog to a coding agent instead, as an MCP server on stdio")
  .action(lazy(async () => (await import("./commands/serve.ts")).serveCommand));

program
  .command("import [PATH...]")
  .description("import log files and folders; with no path, the agents' own log folders")
  .option("--watch", "keep importing as the files grow")
  .action(lazy(async () => (await import("./commands/import.ts")).importCommand));

program
  .command("inspect <PATH...>")
  .description("read and diagnose logs, with no database")
  .option(
    "--contract <TOOL=FILE>",
    "check a tool's calls against this contract; may be repeated",
    (entry: string, all: string[] = []) => [...all, entry],
  )
  .action(lazy(async () => (await import("./commands/inspect.ts")).inspectCommand));

program
  .command("gate <PATH...>")
  .description("fail when logs hold new or regressed patterns; it stores nothing")
  .option("--max-rate <SHARE>", "also fail above this mistake rate: 0.05 or 5%")
  .option("--allow-new", "do not fail for new patterns")
  .action(lazy(async () => (await import("./commands/gate.ts")).gateCommand));

program
  .command("catalog")
  .description("list the patterns, costliest first")
  .option("--tool <T>", "only this tool's")
  .action(lazy(async () => (await import("./commands/catalog.ts")).catalogCommand));

program
  .command("redesign <TOOL>")
  .description("what to change in the tool itself, best first")
  .option("--brief <N>", "print that item as Markdown, for whoever makes the change", wholeNumber(1000))
  .action(lazy(async () => (await import("./commands/redesign.ts")).redesignCommand));

const contract = program.command("contract").description("tell Sancho a tool's real interface");
const REPLACE_HELP = "replace a contract of another form without asking";
const contractCommands = () => import("./commands/contract.ts");
contract
  .command("add <TOOL> <FILE...>")
  .description("from help texts, MCP tool lists, JSON Schema, OpenAPI or GraphQL")
  .option("--complete", COMPLETE_HELP)
  .option("--replace", REPLACE_HELP)
  .action(lazy(async () => (await contractCommands()).addContractCommand));
withProbeOptions(contract.command("probe <PROGRAM...>"))
  .description("from the program's --help, or from an MCP server's list of tools")
  .option("--replace", REPLACE_HELP)
  .action(lazy(async () => (await contractCommands()).probeContractCommand));
contract
  .command("restore <TOOL> <VERSION>")
  .description("make an earlier version the current one")
  .action(lazy(async () => (await contractCommands()).restoreContractCommand));

const rules = program.command("rules").description("list, approve and import rules");
const rulesCommands = () => import("./commands/rules.ts");
rules
  .command("list")
  .description("list the rules, those that would save most first")
  .option("--tool <T>", "only this tool's")
  .addOption(new Option("--status <S>", "only those of this status").choices(RULE_STATUSES))
  .action(lazy(async () => (await rulesCommands()).listRulesCommand));
rules
  .command("approve [ID...]")
  .description("approve rules for the next release")
  .option("--recommended", "every recommended proposal")
  .action(lazy(async () => (await rulesCommands()).approveRulesCommand));
rules
  .command("decline <ID...>")
  .description("decline proposals; new evidence does not bring them back")
  .action(lazy(async () => (await rulesCommands()).declineRulesCommand));
rules
  .command("retire <ID...>")
  .description("leave approved rules out of later releases")
  .action(lazy(async () => (await rulesCommands()).retireRulesCommand));
rules
  .command("import <FILE>")
  .description("propose the rules of a YAML file or a bundle")
  .option("--approve", "approve them too")
  .action(lazy(async () => (await rulesCommands()).importRulesCommand));

const packs = program.command("packs").description("rules for well-known tools and shells");
const packsCommands = () => import("./commands/packs.ts");
packs
  .command("list")
  .description("list the packs, with what each would have done to the stored mistakes")
  .action(lazy(async () => (await packsCommands()).listPacksCommand));
packs
  .command("add <NAME...>")
  .description("propose the rules of these packs")
  .action(lazy(async () => (await packsCommands()).addPacksCommand));

program
  .command("release")
  .description("publish the approved rules")
  .option("--note <TEXT>", "say what the release is for")
  .option("--rollback <N>", "publish the rules of release N again instead", wholeNumber(2 ** 31 - 1))
  .action(lazy(async () => (await import("./commands/release.ts")).releaseCommand));

program
  .command("export")
  .description("print a release: by default the current one's bundle")
  .option(
    "--format <F>",
    "bundle, yaml, agents-md, cases, clap, commander, argparse, click or cobra",
    "bundle",
  )
  .option("--tool <T>", "only this tool's rules")
  .option("--release <N>", "an earlier release", wholeNumber(2 ** 31 - 1))
  .action(lazy(async () => (await import("./commands/export.ts")).exportCommand));

program
  .command("verify <CASES>")
  .description("run exported regression cases against a bundle")
  .requiredOption("--bundle <FILE>", "the bundle")
  .action(lazy(async () => (await import("./commands/verify.ts")).verifyCommand));

addTrialCommands(program);
addTeamCommands(program);

// Listed for the help only: bin/sancho.cjs starts them itself.
for (const { name, summary } of ENFORCE_COMMANDS) {
  program
    .command(name)
    .description(summary)
    .configureHelp({ formatHelp: () => `Run \`sancho ${name} --help\`.\n` });
}

// `sancho inspect … | head` closes the pipe, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (thrown) {
  const error = explainFailure(thrown);
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
  if (!isSanchoError(error)) throw error;
  note(`sancho: ${error.message}`);
  process.stdout.write("", () => process.exit(error.code === "usage" ? 2 : 1));
}
