import type { ArgvInvocation, Invocation } from "../calls/invocation.ts";

const setOf = (names: string): Set<string> => new Set(names.split(/\s+/));

const READERS =
  setOf(`cat bat tac head tail less more nl grep egrep fgrep zgrep rg ag ack sed awk gawk jq yq cut
  paste rev fold comm sort uniq tr diff echo printf tee strings gzip gunzip zcat bzcat xzcat zstdcat xxd od column journalctl dmesg man type Get-Content Select-String`);

const PLUMBING =
  setOf(`cd pushd popd export set unset source . true false : [ [[ test sleep wait exit read local
  echo printf tee wc mkdir pwd which command`);

const WITHOUT_SUBCOMMANDS =
  setOf(`ls find fd rm cp mv ln touch chmod chown stat du df date tar zip unzip curl wget
  ssh scp rsync kill pkill pgrep ps lsof xargs tree file open python python3 node ruby perl php java tsx ts-node tsc
  pytest jest mocha eslint prettier black mypy psql sqlite3 mysql make just bash sh zsh base64 basename dirname`);

const WITH_SUBCOMMANDS =
  setOf(`git gh glab go cargo rustup npm pnpm yarn bun deno pip pip3 uv poetry docker podman
  kubectl helm terraform aws gcloud az brew apt apt-get dotnet mise systemctl gem bundle composer conda mamba micromamba`);

/** Prints what others wrote, so an error in its output is likely to be a quotation. */
export const isReader = ({ tool }: ArgvInvocation): boolean => READERS.has(tool);

/** A reader that was given a file, whose lines are then among the output. */
export const printsFile = (invocation: ArgvInvocation): boolean =>
  isReader(invocation) &&
  !isPlumbing(invocation) &&
  invocation.argv
    .slice(1)
    .some((word) => (invocation.tool === "cat" ? /./ : /^[\w~$./-]*[./][\w*-]+$/).test(word));

/** Puts its name before each of its errors, so an unsigned one is another program's. */
export const signsErrors = ({ tool }: ArgvInvocation): boolean =>
  /^(ls|find|rm|cp|mv|ln|touch|chmod|chown|stat|du|df)$/.test(tool);

/** Prints history, logs or tickets, though it has errors of its own too. */
export function showsRecords({ tool, argv }: ArgvInvocation): boolean {
  if (!/^(git|gh|glab|docker|podman|kubectl|tmux)$/.test(tool)) return false;
  return argv.slice(1, 5).some((word) => /^(logs?|show|diff|blame|grep|capture-pane|--log.*)$/.test(word));
}

export const isPlumbing = ({ tool }: Invocation): boolean => PLUMBING.has(tool);

export function hasSubcommands({ tool }: ArgvInvocation): boolean | undefined {
  if (WITH_SUBCOMMANDS.has(tool)) return true;
  return READERS.has(tool) || PLUMBING.has(tool) || WITHOUT_SUBCOMMANDS.has(tool) ? false : undefined;
}

/** An interpreter, or a script that one runs. */
export const isInterpreter = ({ tool, interpreter }: ArgvInvocation): boolean =>
  interpreter !== undefined ||
  /^(python[\d.]*|node|tsx|ts-node|bun|deno|ruby|perl|php|java|(ba|z)?sh|pwsh)$/.test(tool);

/** Hands its arguments to another program, which then complains under its own name. */
export function forwardsArguments(invocation: ArgvInvocation): boolean {
  const { tool, argv } = invocation;
  if (isInterpreter(invocation) || /^(npm|pnpm|yarn|just|task|xargs|ssh)$|\.\w+$/.test(tool)) return true;
  return argv.slice(1, 4).some((word) => /^(run|exec|x)$/.test(word));
}

/** Tests and builds print the errors of whatever they run. */
export function runsOthers({ tool, argv, interpreter }: ArgvInvocation): boolean {
  if (/^(pytest|jest|vitest|mocha|rspec|tox|nox|bats|make|phpunit|ctest)$/.test(tool)) return true;
  return argv
    .slice(interpreter ? 0 : 1, 4)
    .some((word) => /^(test|tests|pytest|unittest|nextest)(:|$)|[._](test|spec)\./.test(word));
}

export function asksForHelp(invocation: Invocation): boolean {
  if (!("argv" in invocation)) return /schema|list_?tools|tool_?search|^help$/i.test(invocation.name);
  const { tool, argv } = invocation;
  if (tool === "man" || argv[1] === "help" || argv.includes("--help")) return true;
  return argv.at(-1) === "-h" && hasSubcommands(invocation) !== false;
}

/** The invocation that a call is about. */
export function mainInvocation(invocations: Invocation[]): Invocation | undefined {
  return invocations.find((invocation) => !isPlumbing(invocation)) ?? invocations[0];
}
