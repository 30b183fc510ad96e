import { CLIENTS } from "../calls/requests/clients.ts";
import { replyOf } from "../calls/requests/reply.ts";

/** After a pipe, `;`, `||`, a new line or a substitution, the exit code is not every command's own. */
const MAY_HIDE = /[|;\n`]|\$\(/;
/** What a program quotes rather than says: indented or numbered text, a diff, a comment, JSON, a search's hit. */
const QUOTED = /^(?![A-Za-z_/(]| ERR_)|^\S+\.\w+[:-]\d+[:-]/;

/** The part of its output where a shell line that exited with 0 may show a failure, and a hint may look. */
export function hiddenErrors(line: string, output: string): string {
  // curl exits with 0 whatever the server answers.
  if (line.split(/\W/).some((word) => CLIENTS.has(word)) && replyOf(output) === "refused") return output;
  if (!MAY_HIDE.test(line)) return "";
  return output
    .split("\n")
    .filter((printed) => !QUOTED.test(printed) && !line.includes(printed))
    .join("\n");
}
