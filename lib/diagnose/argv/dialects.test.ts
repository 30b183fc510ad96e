import { expect, test } from "vitest";
import { diagnose, shell, verdict } from "../../testing/diagnosis.ts";

// biome-ignore format: a table
const MISTAKES = [
  ["sed -r -z s/a/b/ f", "sed: illegal option -- z\nusage: sed script [-Ealnru] [file ...]", "unknown_flag -z"],
  ["du --max-depth=1", "du: illegal option -- -\nusage: du [-Aclnx] [file ...]", "unknown_flag --max-depth"],
  ["find . -printf %p", "find: -printf: unknown primary or operator", "unknown_flag -printf"],
  ["head -n -2 f", "head: illegal line count -- -2", "invalid_value -2 -n"],
  ["grep -P x f", "grep: unrecognized option: P\nBusyBox v1.36.1 multi-call binary.", "unknown_flag -P"],
  ["kubectl get pods --sort name", "error: unknown flag: --sort\nSee 'kubectl get --help' for usage.", "unknown_flag --sort"],
  ["kubectl list pods", 'error: unknown command "list" for "kubectl"', "unknown_command list"],
  ["helm install", 'Error: "helm install" requires at least 1 argument\n\nUsage:  helm install [NAME] [CHART] [flags]', "missing_required NAME"],
  ["gh pr merge 1 2", "accepts at most 1 arg(s), received 2", "unexpected_argument 2"],
  ["ship add", 'Error: required flag(s) "name", "zone" not set', "missing_required --name, missing_required --zone"],
  ["docker bild .", "docker: 'bild' is not a docker command.\nSee 'docker --help'", "unknown_command bild"],
  ["terraform plan --dry-run", "╷\n│ Error: Failed to parse command-line flags\n│ \n│ flag provided but not defined: -dry-run\n╵", "unknown_flag --dry-run"],
  ["terraform deploy", 'Terraform has no command named "deploy".', "unknown_command deploy"],
  ["aws s3 list", "usage: aws [options] <command> <subcommand> [parameters]\n\naws: error: argument subcommand: Invalid choice, valid choices are:\n\nls | website\ncp | mv", "unknown_command list"],
  ["aws s3 ls --long", "\nUnknown options: --long", "unknown_flag --long"],
  ["gcloud compute instances ls", "ERROR: (gcloud.compute.instances) Invalid choice: 'ls'.", "unknown_command ls"],
  ["az vm lst", "ERROR: 'lst' is misspelled or not recognized by the system.", "unknown_command lst"],
  ["pip install --dev x", "\nUsage:\n  pip install [options] <requirement specifier> ...\n\nno such option: --dev", "unknown_flag --dev"],
  ["pip add x", 'ERROR: unknown command "add"', "unknown_command add"],
  ["pnpm install --legacy", " ERROR  Unknown option: 'legacy'\nFor help, run: pnpm help install", "unknown_flag --legacy"],
  ["pnpm run check", " ERR_PNPM_NO_SCRIPT  Missing script: check", "unknown_command check"],
  ["yarn check-types", 'error Command "check-types" not found.', "unknown_command check-types"],
  ["yarn add --save x", 'Unknown Syntax Error: Unsupported option name ("--save").', "unknown_flag --save"],
  ["npx eslint --ext .ts .", "Invalid option '--ext' - perhaps you meant '-c'?", "unknown_flag --ext"],
  ["npx jest --run", '● Unrecognized CLI Parameter:\n\n  Unrecognized option "run". Did you mean "u"?', "unknown_flag --run"],
  ["ruby t.rb --fast", "t.rb:9:in `<main>': invalid option: --fast (OptionParser::InvalidOption)", "unknown_flag --fast"],
  ["desk open", "No value provided for required options '--room'", "missing_required --room"],
  ["desk shut", 'Could not find command "shut".', "unknown_command shut"],
  ["sum -a MD9 f", "Invalid value for option '--algorithm': expected one of [MD5, SHA1] but was 'MD9'\nUsage: sum [-a=<algorithm>] <file>", "invalid_value MD9 -a"],
  ["sum --count x", "Invalid value for option '--count': 'x' is not an int", "wrong_type --count"],
  ["sum f g", "Unmatched argument at index 1: 'g'", "unexpected_argument g"],
  ["sum", "Missing required parameter: '<file>'", "missing_required file"],
  ["sum f", "Missing required option: '--algorithm=<algorithm>'", "missing_required --algorithm"],
  ["python f.py add --to 2", "ERROR: Could not consume arg: --to\nUsage: f.py add", "unknown_flag --to"],
  ["shop --mode fast", 'shop: error: --mode must be one of "a","b" but got "fast"', "invalid_value fast --mode"],
  ["shop --nope", "Incorrect Usage: flag provided but not defined: -nope", "unknown_flag --nope"],
  ["composer install --prod", '\n  The "--prod" option does not exist.\n', "unknown_flag --prod"],
  ["php artisan make:thing", '\n   ERROR  Command "make:thing" is not defined.', "unknown_command make:thing"],
  ["dotnet tool list --all", "Unrecognized command or argument '--all'.", "unknown_flag --all"],
  ["Get-ChildItem -la", "Get-ChildItem : A parameter cannot be found that matches parameter name 'la'.", "unknown_flag -la"],
  ["head f", "head : The term 'head' is not recognized as the name of a cmdlet, function", "unknown_command head"],
  ["timeout 5 kiln fire", "zsh:1: command not found: timeout", "unknown_command timeout"],
  ["lss", "fish: Unknown command: lss", "unknown_command lss"],
  ["fd --colour x", "error: Found argument '--colour' which wasn't expected, or isn't valid in this context", "unknown_flag --colour"],
  ['gh pr create --body "Run `fmt` first"', "zsh:1: command not found: fmt", "escaping"],
  ["grep -r x --include=*.ts .", "(eval):1: no matches found: --include=*.ts", "escaping"],
  ["./gradlew biuld", "FAILURE: Build failed with an exception.\n\n* What went wrong:\nTask 'biuld' not found in root project 'a'.", "unknown_command biuld"],
  ["npx esbuild a.ts --format=umd", '✘ [ERROR] Invalid value "umd" in "--format=umd"\n\n  Valid values are "iife", "cjs", or "esm".', "invalid_value umd --format"],
  ["npx webpack --prod", "[webpack-cli] Error: Unknown option '--prod'", "unknown_flag --prod"],
  ["npx prettier --fix a.ts", "[warn] Ignored unknown option --fix.", "unknown_flag --fix"],
  ["mamba list --tree", "The following argument was not expected: --tree", "unknown_flag --tree"],
  ["pip list --format table", "Usage:\n  pip list [options]\n\noption --format: invalid choice: 'table' (choose from 'columns', 'json')", "invalid_value table --format"],
  ["make lint", "make: *** No rule to make target 'lint'.  Stop.", "unknown_command lint"],
  ["ship go --fast", "Usage:\n  ship go [--speed=<kn>]\n  ship stop", "unknown_flag --fast"],
  ["ship sink", "Usage:\n  ship go [--speed=<kn>]\n  ship stop", "unknown_command sink"],
  ["ps --all", "error: unknown gnu long option\n\nUsage:\n ps [options]", "unknown_flag --all"],
  // Wordings that no dialect lists.
  ["kiln fire --temp 9", "kiln: I don't recognise --temp, sorry", "unknown_flag --temp"],
  ["kiln fire --glaze matte", "Error: glaze must be one of gloss, satin", "invalid_value matte --glaze"],
  ["kiln fire --hours many", "kiln: --hours expects a number", "wrong_type --hours"],
  ["kiln fire --glaze", "kiln: option --glaze needs a value", "missing_required --glaze"],
  ["kiln fire", "Error: you must specify --glaze", "missing_required --glaze"],
  ["kiln melt", "kiln: melt is not a known command", "unknown_command melt"],
];

test.for(MISTAKES)("%s", ([line, output, expected]) => {
  expect(verdict(shell(line, output))).toBe(expected);
});

// biome-ignore format: a table
test.for([
  ["cat build.log", "make: unrecognized option '--fast'", 0],
  ["grep -h -e --fast build.log", "error: unknown option '--fast'", 0],
  ["tail -n 9 build.log | sort", "kiln: invalid option -- 'n'", 0],
  ["gh run view 7 --log-failed", "test\tRun\terror: missing required argument 'id'", 0],
  ["docker logs web", "Error: Missing option '--port'.", 0],
  ["npm test", "error: missing required argument 'id'\n1 failing", 1],
  ["go test -race .", "go: -race requires cgo", 2],
  ["go build -o /tmp/k . && /tmp/k stauts", 'unknown command "stauts" for "k"', 1],
  ["./deploy.sh", "./deploy.sh: line 4: helm: command not found", 127],
  ["make", "gcc: error: unrecognized command-line option '-fzip'", 2],
  ["kiln --version", "bash: kiln: command not found", 127],
  ["./kiln --bogus", "error: unknown option '--bogus'", 1],
  ["kiln fire --plan p.txt", "Error: Invalid value for '--plan': Path 'p.txt' does not exist.", 2],
  ["kiln login --token abc", "Error: invalid token abc", 1],
  ["kiln fire --help", "Usage: kiln fire\n  --glaze is required\n  --hours must be a number", 0],
])("%s is no mistake", ([line, output, exitCode]) => {
  expect(verdict(shell(line, output, exitCode))).toBe("");
});

test("keeps the choices and the suggestion as printed", () => {
  const output =
    "error: invalid value 'jsn' for '-o, --out <OUT>'\n  [possible values: json, text]\n\n  tip: a similar value exists: 'json'";
  expect(diagnose([shell("kiln log -o jsn", output)])[0].mistakes).toMatchObject([
    { param: "-o", allowed: ["json", "text"], suggestion: "json", fingerprint: { param: "--out" } },
  ]);
});

test("blames the program that complained, behind a pipe that hides the exit code", () => {
  const line = "cd a && sort -x f | timeout 5 kiln list -x 2>&1 | head";
  const [{ main, command }] = diagnose([shell(line, "kiln list: invalid option -- 'x'", 0)]);
  expect([main.tool, command]).toEqual(["kiln", "list"]);
});
