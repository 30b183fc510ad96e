import type { Bundle } from "./bundle.ts";
import type { Decision, Environment, RuntimeCall } from "./decision.ts";
import { mendGraphql } from "./graphql/decide.ts";
import { mendArgv } from "./invocation.ts";
import { mendLine } from "./line.ts";
import { mendRouted } from "./routed.ts";
import { judge, type Run } from "./run.ts";

export { noteLine } from "./note.ts";

function mend(run: Run, call: RuntimeCall): RuntimeCall | null {
  if ("line" in call) return mendLine(run, call.line);
  return "argv" in call ? mendArgv(run, call) : mendRouted(run, call, mendGraphql);
}

/**
 * Passes, rewrites or rejects a call. Pure and synchronous. The bundle is indexed on first use,
 * so it must not change afterwards.
 */
export function decide<C extends RuntimeCall>(
  bundle: Bundle,
  call: C,
  environment: Environment = {},
): Decision<C> {
  return judge(bundle, call, environment, (run) => mend(run, call) as Partial<C> | null);
}
