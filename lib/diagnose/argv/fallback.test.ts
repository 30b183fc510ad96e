import { expect, test } from "vitest";
import { shell, verdict } from "../../testing/diagnosis.ts";

test.each([
  ["kiln fire --cone ten", 'Failed to parse "ten" for cone: not a number', "wrong_type --cone"],
  ["kiln fire --jobs all", "kiln: invalid value 'all' for --jobs", "wrong_type --jobs"],
  ["kiln fire --glaze number", "kiln: invalid value 'number' for --glaze", "invalid_value number --glaze"],
  ["kiln fire --jobs=x", "kiln: the '-j' option requires a positive integer", "wrong_type --jobs"],
  ["kiln fire -G red", "Unknown value for --glaze. Valid options are: ash, salt", "invalid_value red -G"],
  ["kiln fire -r top", "kiln: invalid rack position 'top'", "invalid_value top -r"],
  ["kiln fire --cone", "kiln: --cone: missing argument", "missing_required --cone"],
  ["kiln fire", "error: found 1 error\n\n  1. No value provided for --cone", "missing_required --cone"],
  ["kiln fire", "Missing required flag\n\t--cone", "missing_required --cone"],
  [
    "kiln fire --heat 3",
    "error: found 1 error\n\n  fire --heat 3\n       ^ Unknown arguments",
    "unknown_flag --heat",
  ],
  ["kiln fire --hot", "No flag registered for --hot, did you mean --heat?", "unknown_flag --hot"],
  ["kiln fire --hot", "UNKNOWN_OPTION: Unknown option: --hot", "unknown_flag --hot"],
  ["kiln fire --hot", "burner: Unknown option --hot", "unknown_flag --hot"],
  [
    "kiln --hot",
    "kiln:3:in `<main>': invalid option: --hot (OptionParser::InvalidOption)",
    "unknown_flag --hot",
  ],
  [
    "kiln pot brake 7",
    "Error: Command not found; did you mean:\n\n  0. kiln pot break <id>",
    "unknown_command brake",
  ],
  ["kiln -g salt", "kiln: error: finish salt not recognized", "invalid_value salt -g"],
  ["kiln -c hot", "kiln: abort: invalid numeric parameter: hot", "wrong_type -c"],
  ["kiln fire -o", "Expected another argument.", "missing_required -o"],
  ["kiln find '(a'", "Error: regex parse error:\n    (a\n    ^", "escaping"],
  ["bat --wrap on notes", "error: invalid value 'on' for '--wrap <mode>'", "invalid_value on --wrap"],
  ["echo '{cone: 6}' | kiln load", "Expecting property name: line 1 column 2 (char 1)", "escaping"],
  ['python3 -c "print("raku")"', "NameError: name 'raku' is not defined", "escaping"],
  ['jq "select(.glaze=="ash")" pots.json', "jq: error: ash/0 is not defined at <top-level>", "escaping"],
  ["yq -p pots a.txt", "Error: unknown format 'pots'", "invalid_value pots -p"],
  ["kiln -std=k9", "kiln: unrecognized option '-std=k9'; did you mean '-std=k8'?", "invalid_value k9 -std"],
  ["kiln -jmax", "kiln: the '-j' option requires a positive integer", "wrong_type -j"],
  ["kiln --hot", "Incorrect parameter: --hot", "unknown_flag --hot"],
  ["kiln bake", "Illegal option:  bake\n\nCommands:\n\n -fire  Fires a pot", "unknown_command bake"],
  ["cd a && timeout 2hr kiln fire", "timeout: invalid time interval '2hr'", "invalid_value 2hr"],
  ["kiln bake", "E: Invalid operation bake", "unknown_command bake"],
  ["kiln a b", 'kiln: too many command-line arguments (first is "b")', "unexpected_argument b"],
  [
    "kiln fire",
    'ERROR: "kiln fire" was called with no arguments\nUsage: "kiln fire POT --by=BY"',
    "missing_required POT",
  ],
  ["kiln tag 7 x --kind y", "kiln: error: argument kind: invalid choice: 'x'", "invalid_value x kind"],
])("%s: %s", (line, output, expected) => {
  expect(verdict(shell(line, output))).toBe(expected);
});

const LOG = "tar: unrecognized option '--out'\nerror: unknown option '-n'\nError: Missing option '--name'.";

test.each([
  ["kiln -d pots.txt", "kiln: pots.txt: File format not recognized", 1],
  ["tsc --noEmit a.ts", "a.ts(1,2): error TS2554: Expected 1 arguments, but got 0.", 2],
  ["kiln --hot && echo 'Unknown option --hot is gone'", "Unknown option --hot is gone", 0],
  ["kiln --site x", "Usage: kiln [OPTIONS]\n\nError: Could not import 'x'.", 2],
  ["git log --grep option -1", "Fix unknown option --grep", 0],
  ["xargs -n 1 kiln replay", LOG, 0],
  ["kiln show run.log | head", "Error: Missing option '--name'.", 0],
  ["tail out.txt; ls gone", "Error: Missing option '--name'.\nls: gone: No such file", 2],
  ["kiln manual | head", "Questions\n\nError: Missing option '--name'.\n\nmeans no pot was named.", 0],
  ["git switch -q gone", "fatal: invalid reference: gone", 128],
  ["kiln show --wide 4fc38c5f", "kiln: bad pot 4fc38c5f", 1],
  ["bat --wrap never log gone", "error: invalid value 'on' for '--wrap <mode>'", 1],
  ['python3 -c "print(\\"a\\", raku)"', "NameError: name 'raku' is not defined", 1],
  ["kiln --plan a.toml", "error: invalid value 'a.toml' for '--plan <P>'\n\n`a.toml` does not exist", 2],
  ["grep -i pots log | head", "Error: unknown format 'pots'", 0],
  ["timeout 5 cat log", "timeout: invalid time interval '2hr'", 0],
  ["perl -ne print notes", "error: unknown option '-n'", 0],
])("%s is no mistake", (line, output, exitCode) => {
  expect(verdict(shell(line, output, exitCode))).toBe("");
});
