import type { JsonObject } from "../../calls/json.ts";
import { type CommandNode, spellings } from "../../runtime/commands.ts";
import type { Contract, Param, Shape } from "../../runtime/contract.ts";

/** In a dry trial the contract is all that there is of the tool, so what it does not list does not exist. */
export function closed(contract: Contract): Contract {
  const groups = contract.commands.flatMap(({ path }) =>
    path.split(" ").map((_, length, words) => words.slice(0, length).join(" ")),
  );
  const implied = [...new Set(groups)].filter(
    (path) => !contract.commands.some((each) => each.path === path),
  );
  const commands = [...implied.map((path) => ({ path, params: [] })), ...contract.commands];
  return {
    ...contract,
    commands: commands.map((command) => ({
      complete: !!command.params,
      ...command,
      subcommandsComplete: true,
    })),
  };
}

function written(param: Param): string {
  const value = param.values
    ? `{${param.values.join(",")}}`
    : `<${param.position === undefined ? (param.type ?? "value") : param.name}>`;
  if (param.position !== undefined) return value + (param.repeats ? "..." : "");
  return spellings(param).join(", ") + (param.type === "switch" ? "" : ` ${value}`);
}

function section(title: string, rows: [string, string | undefined][]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length));
  const lines = rows.map(([name, summary = ""]) => `  ${name.padEnd(width)}  ${summary}`.trimEnd());
  return rows.length > 0 ? [[`${title}:`, ...lines].join("\n")] : [];
}

/** What `--help` would print for a command. */
export function helpOf(tool: string, { path, command, children, flags, positionals }: CommandNode): string {
  const below = [...new Set(children.values())];
  const operands = positionals.map((param) => (param.required ? written(param) : `[${written(param)}]`));
  const usage = [tool, path, below.length > 0 && "<command>", flags.size > 0 && "[options]", ...operands];
  const rows = (params: Param[]): [string, string][] =>
    params.map((param) => [
      written(param),
      `${param.summary ?? ""}${param.required ? " (required)" : ""}`.trim(),
    ]);
  return [
    `Usage: ${usage.filter(Boolean).join(" ")}`,
    ...(command?.summary ? [command.summary] : []),
    ...section(
      "Commands",
      below.map((child) => [child.path.slice(path.length).trim(), child.command?.summary]),
    ),
    ...section("Arguments", rows(positionals)),
    ...section("Options", rows([...new Set(flags.values())])),
  ].join("\n\n");
}

/** A shape as JSON Schema, with the named types that it reaches. */
export function schemaOf(root: Shape, types: Contract["types"] = {}): JsonObject {
  const reached: string[] = [];
  function convert(shape: Shape & { summary?: string }): object {
    const { type, values, minimum, maximum, nullable, items, fields, complete, ref, summary } = shape;
    if (ref && Object.hasOwn(types, ref)) {
      if (!reached.includes(ref)) reached.push(ref);
      return { $ref: `#/$defs/t${reached.indexOf(ref)}`, description: summary };
    }
    const name = type === "switch" ? "boolean" : type;
    return {
      ...{
        type: nullable && name ? [name, "null"] : name,
        description: summary,
        enum: values,
        minimum,
        maximum,
      },
      items: type === "array" ? convert(items ?? {}) : undefined,
      properties: fields && Object.fromEntries(fields.map((field) => [field.name, convert(field)])),
      required: fields?.filter(({ required }) => required).map((field) => field.name),
      additionalProperties: complete ? false : undefined,
    };
  }
  const schema = convert({ fields: [], ...root, type: "object" });
  const $defs: Record<string, object> = {};
  for (const [at, name] of reached.entries()) $defs[`t${at}`] = convert(types[name] ?? {});
  return JSON.parse(JSON.stringify({ ...schema, ...(reached.length > 0 && { $defs }) }));
}
