import { resolve } from "node:path";
import { joinWords, quoteWord } from "../../calls/quote.ts";
import { HELD_PREFIX, HELD_VARIABLES, SNAPSHOT } from "./caller.ts";
import { realProgram, SHIM_HEAD } from "./find-program.ts";

/** When a shim becomes the program instead of wrapping it. A terminal's error text is not recorded anyway. */
export type HandOver = "always" | "terminal" | "never";

/** Linux refuses a variable of 128 KB. */
const MAX_SNAPSHOT = 120_000;

/** By absolute path, since the name may have a shim too. */
const helper = (name: string): string => quoteWord(resolve(realProgram(name) ?? `/usr/bin/${name}`));

/** Notes the caller's state before Node changes it, and becomes `sancho exec`. */
function startFunction(sancho: [string, string]): string {
  const hold = HELD_VARIABLES.map(
    (name) => `  [ -z "\${${name}+set}" ] || { export ${HELD_PREFIX}${name}="$${name}"; unset ${name}; }`,
  );
  return `sancho_exec() {
  if [ -r /proc/$$/environ ]; then
    ${SNAPSHOT}=$({ ${helper("cat")} /proc/$$/environ /proc/self/status /proc/self/limits | ${helper("base64")}; } 2>/dev/null)
    [ \${#${SNAPSHOT}} -lt ${MAX_SNAPSHOT} ] || ${SNAPSHOT}=
  else
    ${SNAPSHOT}=$({ /bin/sh -c 'kill -HUP $$' && echo nohup; } 2>/dev/null)
  fi
  export ${SNAPSHOT}
${hold.join("\n")}
  exec ${joinWords(sancho)} exec "$@"
}`;
}

export function shimScript(
  tool: string,
  sancho: [string, string],
  flags: string[],
  handOver: HandOver,
): string {
  const call = `${joinWords([...flags, "--", tool])} "$@"`;
  const plan = `eval "$(sancho_exec --plan ${call} </dev/null)"`;
  const first = { always: `  ${plan}\n`, terminal: `  [ -t 2 ] && ${plan}\n`, never: "" }[handOver];
  return `${SHIM_HEAD}${startFunction(sancho)}
if [ -x ${quoteWord(sancho[0])} ] && [ -f ${quoteWord(sancho[1])} ]; then
${first}  sancho_exec ${call}
fi
echo "sancho: Sancho has moved, so ${tool} runs unchecked; install its shim again." >&2
set -f
IFS=:
for sancho_folder in $PATH; do
  sancho_file=$sancho_folder/${tool}
  [ -f "$sancho_file" ] && [ -x "$sancho_file" ] || continue
  { read -r sancho_line && read -r sancho_line; } <"$sancho_file"
  [ "$sancho_line" = "# sancho shim" ] || exec "$sancho_file" "$@"
done
exit 127
`;
}
