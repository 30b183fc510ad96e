import type { Call } from "../calls/call.ts";
import { type ArgvInvocation, type Invocation, requestOf } from "../calls/invocation.ts";
import { WHOLE_SHELL } from "../runtime/rule.ts";
import { powerShellFindings } from "./argv/powershell.ts";
import type { Finding } from "./finding.ts";
import { requestFindings } from "./requests.ts";
import { sqlFindings } from "./sql.ts";
import { plainLines } from "./text.ts";

function byPowerShell(call: Call, all: Invocation[], told: Finding[]): Finding[] {
  const { output, commands, status } = call;
  if (!output.includes("FullyQualifiedErrorId") && !output.includes("ParserError")) return [];
  const invocations = all.filter((each): each is ArgvInvocation => "argv" in each);
  const run = {
    text: commands.join("\n"),
    invocations,
    lines: plainLines(output),
    failed: status === "failed",
  };
  const found = powerShellFindings(run);
  // In English, its sentences have said as much.
  return told.length === 0 || found[0]?.invocation.tool === WHOLE_SHELL ? found : [];
}

/**
 * Looks inside a call's arguments, at its SQL and its requests, and at PowerShell's error ids. Gives the call's
 * findings anew, or null if that adds nothing to what the program's own dialect has `told`.
 */
export function closerFindings(call: Call, invocations: Invocation[], told: Finding[]): Finding[] | null {
  const shell = byPowerShell(call, invocations, told);
  if (shell.length > 0) return shell;
  const sql = sqlFindings(call, invocations);
  const inner = sql.length > 0 ? sql : requestFindings(call, invocations);
  const isExplained = ({ invocation, kind, token }: Finding): boolean =>
    kind !== "unknown_flag" &&
    inner.some(
      (one) =>
        [invocation, requestOf(invocation)].includes(one.invocation) ||
        (one.kind === kind && one.token === token),
    );
  return inner.length > 0 ? [...told.filter((finding) => !isExplained(finding)), ...inner] : null;
}
