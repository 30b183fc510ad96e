import { isObject } from "../../calls/json.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import type { HarnessName } from "./harnesses.ts";

/** A harness writes `_` for each character that its model's API refuses in a name. Codex does so for `-` too. */
const flattened = (name: string): string => name.replace(/\W/g, "_");

/** The names by which the bundle knows a server's tools, right and wrong. */
function commandsOf({ tools, rules }: Bundle, tool: string): string[] {
  const listed = tools.find(({ name }) => name === tool)?.contract?.commands.map(({ path }) => path) ?? [];
  const ruled = rules
    .filter((rule) => rule.tool === tool)
    .flatMap((rule) => (rule.type === "alias" && rule.of === "command" ? rule.to : (rule.command ?? [])));
  return [...listed, ...ruled];
}

/** `SERVER/NAME` for a harness's name of a tool. Its built-ins are a server that bears the harness's name. */
export function toolOf(harness: HarnessName, bundle: Bundle, name: string, context: unknown): string {
  if (isObject(context) && context.server_name && context.tool_name)
    return `${context.server_name}/${context.tool_name}`;
  const joint = harness === "gemini-cli" ? "_" : "__";
  if (!name.startsWith(`mcp${joint}`)) return `${harness}/${name}`;
  const rest = name.slice(3 + joint.length);
  const spellings = (known: string): string[] => [
    known,
    harness === "codex" ? flattened(known) : known.replace(/[^\w-]/g, "_"),
  ];
  // A server's name may hold the joint itself, so the longest name that the bundle knows is tried first.
  const [server] = bundle.tools
    .flatMap((tool) => [tool, ...(tool.names ?? [])].map((known) => ({ tool: tool.name, name: known.name })))
    .filter((known) => spellings(known.name).some((spelling) => rest.startsWith(spelling + joint)))
    .sort(
      (a, b) =>
        b.name.length - a.name.length || Number(rest.startsWith(b.name)) - Number(rest.startsWith(a.name)),
    );
  if (!server) return rest.replace(joint, "/");
  const called = rest.slice(server.name.length + joint.length);
  const meant = commandsOf(bundle, server.tool).filter((command) => spellings(command).includes(called));
  return `${server.name}/${meant.includes(called) ? called : (meant[0] ?? called)}`;
}
