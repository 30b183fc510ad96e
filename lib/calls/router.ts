import { isObject, type Json, parseJson } from "./json.ts";

/** The shape of a tool that only calls another: `invoke_tool({tool_name, tool_input})`. */
export interface Router {
  /** How its name ends, in any letter case and with or without `_` and `-`. */
  names: string[];
  /** The keys that may hold the inner call's name, input and server. The first that is present counts. */
  tool: string[];
  input: string[];
  server: string[];
}

/** Logs are read with these, and releases carry them, so that a runtime sees the call that was diagnosed. */
export const ROUTERS: Router[] = [
  {
    names: ["invoke", "execute", "call", "use", "run"].flatMap((verb) => [
      `${verb}_tool`,
      `${verb}_mcp_tool`,
    ]),
    tool: ["tool_name", "toolName", "tool", "name"],
    input: ["tool_input", "arguments", "params", "parameters", "args", "input", "tool_args"],
    server: ["server_name", "serverName", "server"],
  },
];

export interface Routed {
  /** Null where it is the router's own. */
  server: string | null;
  name: string;
  input: Json;
  /** The router's input for another inner call; null where it has no key to hold that call's input. */
  wrap(name: string, input: Json): Json | null;
}

/** `mcp__github__list_issues` is `list_issues` of the server `github`. */
export function splitToolName(name: string): { server: string | null; name: string } {
  const end = name.startsWith("mcp__") ? name.indexOf("__", 6) : -1;
  return end < 0 ? { server: null, name } : { server: name.slice(5, end), name: name.slice(end + 2) };
}

const squash = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

function isNamed({ names }: Router, called: string): boolean {
  const words = called.split(/[_./-]/);
  return names.some((name) => words.some((_, at) => squash(words.slice(at).join("")) === squash(name)));
}

/** The call inside a call to a router; null for any other. */
export function routedCall(routers: readonly Router[], called: string, outer: Json): Routed | null {
  if (routers.length === 0 || !isObject(outer)) return null;
  const keyAmong = (keys: string[]): string | undefined => keys.find((key) => Object.hasOwn(outer, key));
  const textAt = (key: string | undefined): string | null =>
    key !== undefined && typeof outer[key] === "string" ? outer[key] || null : null;
  const router = routers.find((each) => keyAmong(each.tool) && isNamed(each, called.slice(-200)));
  const [nameKey, inputKey, serverKey] = router
    ? [router.tool, router.input, router.server].map(keyAmong)
    : [];
  const [routed, server] = [textAt(nameKey), textAt(serverKey)];
  // Stray members mean that the router itself was called wrongly.
  if (!nameKey || !routed || (!inputKey && Object.keys(outer).length > (server ? 2 : 1))) return null;
  const given = inputKey ? (outer[inputKey] ?? {}) : {};
  const parsed = typeof given === "string" ? parseJson(given) : undefined;
  const inner = splitToolName(routed);
  return {
    server: server ?? inner.server,
    name: inner.name,
    input: parsed ?? given,
    wrap(name, input) {
      const renamed = { ...outer, [nameKey]: routed.slice(0, routed.length - inner.name.length) + name };
      if (JSON.stringify(input) === JSON.stringify(parsed ?? given)) return renamed;
      return inputKey
        ? { ...renamed, [inputKey]: parsed === undefined ? input : JSON.stringify(input) }
        : null;
    },
  };
}
