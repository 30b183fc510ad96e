import { chmodSync, lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import { joinWords, quoteWord } from "../../calls/quote.ts";
import { SanchoError } from "../../errors.ts";
import { replaceFile } from "../files.ts";
import { isShim, SHIM_HEAD } from "./find-program.ts";

function shimPath(folder: string, tool: string): string {
  if (!/^\w[\w.+-]*$/.test(tool))
    throw new SanchoError("usage", `Name the program without its folder, not "${tool}".`);
  const path = join(folder, tool);
  if (lstatSync(path, { throwIfNoEntry: false }) && !isShim(path)) {
    throw new SanchoError(
      "conflict",
      `${path} is not a shim of Sancho's, so it was left alone; name another folder with --dir.`,
    );
  }
  return path;
}

/** `sancho` is Node and the bin, by absolute path; `flags` are those of `sancho exec`. */
export function installShim(folder: string, tool: string, sancho: [string, string], flags: string[]): string {
  const path = shimPath(folder, tool);
  const script = `${SHIM_HEAD}if [ -x ${quoteWord(sancho[0])} ] && [ -f ${quoteWord(sancho[1])} ]; then
  exec ${joinWords([...sancho, "exec", ...flags, "--", tool])} "$@"
fi
echo "sancho: Sancho has moved, so ${tool} runs unchecked; install its shim again." >&2
set -f
IFS=:
for folder in $PATH; do
  program=$folder/${tool}
  [ -f "$program" ] && [ -x "$program" ] || continue
  { read -r line && read -r line; } <"$program"
  [ "$line" = "# sancho shim" ] || exec "$program" "$@"
done
exit 127
`;
  replaceFile(path, script);
  chmodSync(path, 0o755);
  return path;
}

/** The path that was removed, or null if there was no shim. */
export function uninstallShim(folder: string, tool: string): string | null {
  const path = shimPath(folder, tool);
  if (!isShim(path)) return null;
  rmSync(path);
  return path;
}
