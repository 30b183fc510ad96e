import { expect, test } from "vitest";
import { shell, verdict } from "../../testing/diagnosis.ts";
import { UNLISTED_ARGV_ERRORS } from "../../testing/errors.ts";

test.each(UNLISTED_ARGV_ERRORS)("%s: %s", (line, output, expected) => {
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
