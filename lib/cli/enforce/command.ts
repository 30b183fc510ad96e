import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundleSource, type Source } from "../../adapters/delivery/source.ts";
import type { Destination } from "../../adapters/recorder.ts";
import { say, warn, writeAll } from "../../adapters/stderr.ts";
import { isSanchoError, messageOf, SanchoError } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import { isUrl } from "../../url.ts";

type Options = Record<string, { type: "string" | "boolean"; multiple?: boolean }>;

type Values<O extends Options> = {
  [Name in keyof O]?: O[Name] extends { type: "boolean" }
    ? boolean
    : O[Name] extends { multiple: true }
      ? string[]
      : string;
};

const COMMON = { bundle: { type: "string" }, key: { type: "string" }, json: { type: "boolean" } } as const;

export interface CommandLine<O extends Options> {
  values: Values<O & typeof COMMON>;
  /** The words before `--`. */
  words: string[];
  /** The words after it. */
  program: string[];
}

export const BUNDLE_HELP = `  --bundle B      a file or a URL (or SANCHO_BUNDLE)
  --key KEY       take only bundles signed by this public key (or SANCHO_BUNDLE_KEY)`;

export const usageError = (message: string): SanchoError => new SanchoError("usage", message);

export const print = (text: string): void => writeAll(1, `${text}\n`);

/** The usual line of the wrapper has only `--name value` and switches. Loading `parseArgs` takes a millisecond. */
function plainValues(args: string[], options: Options): Record<string, string | true> | null {
  const values: Record<string, string | true> = {};
  for (let at = 0; at < args.length; at++) {
    const name = args[at]?.startsWith("--") ? (args[at] ?? "").slice(2) : "";
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    const value = option?.type === "boolean" || args[++at];
    if (!option || option.multiple || !value || String(value).startsWith("-")) return null;
    values[name] = value;
  }
  return values;
}

function parse<O extends Options>(args: string[], options: O): CommandLine<O> | "help" {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const all: Options = { ...COMMON, ...options };
  const own = args.slice(0, end);
  if (own.includes("--help") || own.includes("-h")) return "help";
  try {
    const plain = plainValues(own, all);
    const { values, positionals } = plain
      ? { values: plain, positionals: [] }
      : parseArgs({ args: own, options: all, allowPositionals: true });
    return { values: values as CommandLine<O>["values"], words: positionals, program: args.slice(end + 1) };
  } catch (error) {
    throw usageError(`${messageOf(error).split(/\.\s/)[0]}.`);
  }
}

function report(error: unknown, help: string): void {
  if (!isSanchoError(error) && !(error as NodeJS.ErrnoException).syscall) throw error;
  warn(messageOf(error));
  const misused = isSanchoError(error) && error.code === "usage";
  if (misused) say(help.slice(0, help.indexOf("\n\n")));
  process.exitCode = misused ? 2 : 1;
}

/** Makes a command's `main`. The action gives the exit code; 1 is also a failure, and 2 wrong usage. */
export function command<const O extends Options>(
  help: string,
  options: O,
  action: (line: CommandLine<O>) => Promise<number> | number,
  onFailure = (error: unknown): void => report(error, help),
): (args: string[]) => Promise<void> {
  return async (args) => {
    try {
      const line = parse(args, options);
      if (line === "help") print(help);
      else process.exitCode = await action(line);
    } catch (error) {
      onFailure(error);
    }
  };
}

export function sourceOf({ bundle, key }: { bundle?: string; key?: string }): Source {
  const location = bundle || process.env.SANCHO_BUNDLE;
  if (!location) throw usageError("Name a bundle with --bundle.");
  if (isUrl(location) && !URL.canParse(location)) throw usageError("The bundle's URL is not valid.");
  // An unset variable in a script must not quietly switch the check off.
  if (key === "") throw usageError("--key is empty.");
  return bundleSource(location, key);
}

/** Null where none is named. An empty `--bundle`, as from an unset variable, is still wrong usage. */
export const optionalSourceOf = (values: { bundle?: string; key?: string }): Source | null =>
  (values.bundle ?? values.key ?? (process.env.SANCHO_BUNDLE || undefined)) === undefined
    ? null
    : sourceOf(values);

export const RECORD_OPTIONS = { "record-in": { type: "string" }, session: { type: "string" } } as const;

export const RECORD_HELP = `  --record-in DIR spool the calls there, not in SANCHO_HOME, and send them nowhere
  --session NAME  record the calls as this session`;

export function destinationOf({ "record-in": folder, session }: Values<typeof RECORD_OPTIONS>): Destination {
  if (folder === "") throw usageError("--record-in is empty.");
  if (session === "" || (session ?? "").length > 200)
    throw usageError("--session takes 1 to 200 characters.");
  return { home: folder ? resolve(folder) : sanchoHome(), unsent: folder !== undefined, session };
}

export const destinationFlags = ({ home, unsent, session }: Destination): string[] => [
  ...(unsent ? ["--record-in", home] : []),
  ...(session ? [`--session=${session}`] : []),
];

export function headersOf(lines: string[]): Headers {
  const headers = new Headers();
  for (const line of lines) {
    const [, name = "", value = ""] = /^([^:]*):(.*)$/s.exec(line) ?? [];
    const filled = value.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
      const text = process.env[variable];
      if (text === undefined)
        throw usageError(`The header ${name} needs the variable ${variable}, which is not set.`);
      return text;
    });
    try {
      headers.append(name, filled);
    } catch {
      throw usageError('Write each header as --header "Name: value", on one line.');
    }
  }
  return headers;
}

export function programOf({ words, program }: { words: string[]; program: string[] }): string[] {
  if (words.length > 0 || !program[0]) throw usageError("Put the program and its arguments after --.");
  return program;
}

/** How a shim or a hook starts this Sancho, whatever its PATH and working folder. */
export const ownCommand = (): [string, string] => [process.execPath, realpathSync(process.argv[1] ?? "")];

export const sourceFlags = ({ location, key }: Source): string[] => [
  "--bundle",
  location,
  ...(key ? ["--key", key] : []),
];
