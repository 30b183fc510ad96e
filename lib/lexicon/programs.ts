import { perValue } from "../memo.ts";
import { setOf } from "./words.ts";

const READERS = `cat bat tac head tail less more nl grep egrep fgrep zgrep rg ag ack sed awk gawk jq yq cut paste rev
  fold comm sort uniq tr diff echo printf tee strings gzip gunzip zcat bzcat xzcat zstdcat xxd od column journalctl
  dmesg man type Get-Content Select-String`;
const PLUMBING = `cd pushd popd export set unset source . true false : [ [[ test sleep wait exit read local echo printf
  tee wc mkdir pwd which command`;
const FILE_TOOLS = "ls find rm cp mv ln touch chmod chown stat du df";
const SCRIPT_HOSTS = "python node tsx ts-node bun ruby perl php sh bash zsh";

/** What is known of well-known programs: each trait, and who has it. */
const TRAITS = {
  /** Prints what others wrote, so an error in its output is likely to be a quotation. */
  reader: READERS,
  /** Prints history, logs or tickets, though it has errors of its own too. */
  showsRecords: "git gh glab docker podman kubectl tmux",
  /** Stands in a line without being what the line is about. */
  plumbing: PLUMBING,
  /** Neither filters nor adds to what a line prints. */
  quiet: "cd cat true export",
  /** Drops or reorders the lines that it is given. */
  filter: "grep egrep fgrep rg sed awk cut sort",
  /** Passes on the start of what it is given, where a complaint stands. */
  showsStart: "head cat tee",
  /** Keeps so many lines of what it is given. */
  cutsLines: "head tail",
  /** Prints its own arguments. */
  echoes: "echo printf",
  /** Its first plain word is a pattern. */
  searches: "grep egrep fgrep zgrep ggrep pgrep rg",
  /** Builds the program that its `-o` names. */
  compiler: "go cc gcc g++ clang rustc",
  /** Its `run` builds the project's own program and starts it. */
  runsSource: "go cargo",
  /** Puts its name before each of its errors, so an unsigned one is another program's. */
  signsErrors: FILE_TOOLS,
  subcommands: `git gh glab go cargo rustup npm pnpm yarn bun deno pip pip3 uv poetry docker podman kubectl helm
    terraform aws gcloud az brew apt apt-get dotnet mise systemctl gem bundle composer conda mamba micromamba`,
  noSubcommands: `${READERS} ${PLUMBING} ${FILE_TOOLS} fd date tar zip unzip curl wget ssh scp rsync kill pkill
    pgrep ps lsof xargs tree file open python node ruby perl php java tsx ts-node tsc pytest jest mocha eslint prettier
    black mypy psql sqlite3 mysql make just bash sh zsh base64 basename dirname`,
  /** May read SQL on stdin, itself or in a container. */
  takesSql: "psql sqlite3 mysql mariadb duckdb sqlcmd docker kubectl",
  shell: "sh bash zsh dash ksh",
  interpreter: `${SCRIPT_HOSTS} deno java pwsh`,
  /** Its first plain word is a script, whose arguments follow. */
  scriptHost: SCRIPT_HOSTS,
  /** Runs a project's named scripts, as `npm run build` does. */
  scriptRunner: "npm pnpm yarn bun mise just",
  /** Hands its arguments to another program, which then complains under its own name. */
  forwards: "npm pnpm yarn just task xargs ssh",
  /** Prints the errors of whatever it tests or builds. */
  runsOthers: "pytest jest vitest mocha rspec tox nox bats make phpunit ctest",
};

// On first use, since the wrapper pays at each call for what a module builds.
const programsWith = perValue((trait: keyof typeof TRAITS) => setOf(TRAITS[trait]));

export const programIs = (name: string, trait: keyof typeof TRAITS): boolean =>
  programsWith(trait).has(name.startsWith("python") ? name.replace(/(?<=^python)[\d.]+$/, "") : name);

/** Before the subcommand of a well-known program, only these flags take a value. */
export const GLOBAL_FLAGS = /* @__PURE__ */ setOf(
  "-C -c --prefix --cwd --dir --filter -R --repo -n --namespace --context --profile --region",
);

interface Launcher {
  /** Flags of the launcher that take a separate value. */
  valued: string[];
  /** Arguments of its own before the program, such as a duration. */
  operands?: number;
}

/** Programs that only start another. */
export const LAUNCHERS = new Map<string, Launcher>([
  ["env", { valued: ["-u", "--unset", "-C", "--chdir"] }],
  ["sudo", { valued: ["-u", "--user", "-g", "--group"] }],
  ["timeout", { valued: ["-k", "--kill-after", "-s", "--signal"], operands: 1 }],
  ["gtimeout", { valued: ["-k", "--kill-after", "-s", "--signal"], operands: 1 }],
  ["nice", { valued: ["-n"] }],
  ["nohup", { valued: [] }],
  ["time", { valued: ["-f", "-o"] }],
  ["exec", { valued: ["-a"] }],
  ["stdbuf", { valued: ["-i", "-o", "-e"] }],
  ["npx", { valued: ["-p", "--package"] }],
  ["bunx", { valued: ["-p", "--package"] }],
  ["uvx", { valued: ["--from", "--with", "--python"] }],
  ["pnpm exec", { valued: [] }],
  ["pnpm dlx", { valued: [] }],
  ["yarn dlx", { valued: [] }],
  [
    "uv run",
    { valued: ["--with", "--python", "--project", "--directory", "--extra", "--group", "--package"] },
  ],
  ["poetry run", { valued: [] }],
  ["pipenv run", { valued: [] }],
  ["pipx run", { valued: ["--spec", "--python"] }],
  ["yarn exec", { valued: [] }],
  ["rtk proxy", { valued: [] }],
  ["sancho exec", { valued: ["--bundle", "--key"] }],
  ["bundle exec", { valued: [] }],
]);
