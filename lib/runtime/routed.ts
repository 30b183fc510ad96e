import { type Routed, routedCall } from "../calls/router.ts";
import type { JsonCall } from "./decision.ts";
import { findTool, hasShelf, type ToolRules } from "./rulebook.ts";
import { giveUp, type Run } from "./run.ts";

type Mend = (run: Run, call: JsonCall) => JsonCall | null;

/** Splits `SERVER/NAME`. Either part may hold a slash, so the first server that the bundle knows is taken. */
export function findServer(
  run: Run,
  called: string,
): { tool: ToolRules; server: string; name: string } | null {
  for (let slash = called.indexOf("/"); slash >= 0; slash = called.indexOf("/", slash + 1)) {
    const server = called.slice(0, slash);
    const tool = findTool(run.book, server, run.environment);
    if (tool) return { tool, server, name: called.slice(slash + 1) };
  }
  return null;
}

function unwrap(run: Run, { tool, input }: JsonCall): (Routed & { server: string; call: JsonCall }) | null {
  const routed = routedCall(run.routers, tool, input);
  if (!routed) return null;
  const server = routed.server ?? findServer(run, tool)?.server ?? tool.slice(0, tool.indexOf("/"));
  return { ...routed, server, call: { tool: `${server}/${routed.name}`, input: routed.input } };
}

/** The call that a router passes on, or else the call itself. */
export const innerCall = (run: Run, call: JsonCall): JsonCall => unwrap(run, call)?.call ?? call;

/** Mends a call; and one to a router, inside its envelope. Null for no change. */
export function mendRouted(run: Run, call: JsonCall, mend: Mend): JsonCall | null {
  if (run.routers.length === 0) return mend(run, call);
  const found = findServer(run, call.tool);
  // A rule for the whole tool is about the inner call's keys, unless some rule names the router itself.
  const own = !unwrap(run, call) || (found && hasShelf(found.tool, found.name)) ? mend(run, call) : null;
  const outer = own ?? call;
  const routed = run.refusal === null ? unwrap(run, outer) : null;
  const [steps, notes] = [run.steps.length, run.notes.length];
  const inner = routed && mend(run, routed.call);
  if (!routed || !inner || run.refusal !== null) return own;
  const input = routed.wrap(inner.tool.slice(routed.server.length + 1), inner.input);
  if (input !== null) return { tool: outer.tool, input };
  run.notes.length = notes;
  giveUp(run, steps, "The router was given no input to put the correction in, so it is left out.");
  return own;
}
