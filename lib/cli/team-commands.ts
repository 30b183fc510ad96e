import { type Command, Option } from "commander";
import { ROLES, SCOPES } from "../services/team/roles.ts";
import { lazy, wholeNumber } from "./arguments.ts";

/** The commands for running Sancho, rather than for working on a catalog. */
export function addTeamCommands(program: Command): void {
  const admin = program.command("admin").description("set up sign-in, and let people in");
  const adminCommands = () => import("./commands/admin.ts");
  admin
    .command("create <EMAIL>")
    .description("make an admin, with a password from a prompt or stdin; the first turns sign-in on")
    .option("--name <NAME>", "as others see it")
    .action(lazy(async () => (await adminCommands()).createAdminCommand));
  admin
    .command("invite <EMAIL>")
    .description("print a link that lets one person join")
    .addOption(new Option("--role <ROLE>", "what they may do").choices(ROLES).default("viewer"))
    .option("--reset", "instead, let a member choose a new password")
    .action(lazy(async () => (await adminCommands()).inviteCommand));

  const token = program.command("token").description("make, list and revoke API tokens");
  const tokenCommands = () => import("./commands/token.ts");
  token
    .command("create <NAME>")
    .description("print a new token, this once")
    .addOption(new Option("--scope <SCOPE...>", "what it may do").choices(SCOPES).makeOptionMandatory())
    .option("--days <N>", "expire after this many days", wholeNumber(3650))
    .action(lazy(async () => (await tokenCommands()).createTokenCommand));
  token
    .command("list")
    .description("list the tokens")
    .action(lazy(async () => (await tokenCommands()).listTokensCommand));
  token
    .command("revoke <ID>")
    .description("stop a token from working")
    .action(lazy(async () => (await tokenCommands()).revokeTokenCommand));

  program
    .command("worker")
    .description("do the background work of the Postgres named by DATABASE_URL")
    .action(lazy(async () => (await import("./commands/worker.ts")).workerCommand));
  program
    .command("backup <FILE>")
    .description("save everything to one file")
    .action(lazy(async () => (await import("./commands/backup.ts")).backupCommand));
  program
    .command("restore <FILE>")
    .description("load a backup into an empty database, of either kind")
    .action(lazy(async () => (await import("./commands/backup.ts")).restoreCommand));
  program
    .command("redact")
    .description("redact all that is stored again, as an upgrade or a new term does, and wait for it")
    .action(lazy(async () => (await import("./commands/redact.ts")).redactCommand));
  program
    .command("doctor")
    .description("check the settings, the database and the background work")
    .action(lazy(async () => (await import("./commands/doctor.ts")).doctorCommand));
}
