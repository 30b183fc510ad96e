import { asksForHelp, type Flag, readArguments } from "../../runtime/arguments.ts";
import { isObject, parseJson } from "../json.ts";
import { programIndex } from "../launchers.ts";
import { programName } from "../quote.ts";
import type { Surroundings } from "../surroundings.ts";
import { type Client, clientOf, type Style } from "./clients.ts";
import { nested, type Pair, pairTexts, readPair } from "./fields.ts";
import { type HttpParts, pairValues } from "./http.ts";

export interface Text {
  value: string;
  expands: boolean;
}

/** A stretch of a command that holds part of the query or the body: the end of a word, or a document. */
export interface Carrier {
  holder: Text;
  text: string;
  style: Style;
  place: "query" | "body";
  /** Null for the address. Its indices count from the command's first word. */
  flag: Flag | null;
}

export interface Request extends HttpParts {
  /** With its port; or the variable that stands for it, such as `$API`. */
  host: string;
  client: Client;
  /** The address's own query comes first, though it be empty. */
  carriers: Carrier[];
  /** Some of its keys are out of sight, as in a file. */
  blind: boolean;
  /** Texts whose value is not known here: expansions, files' names, and numbers too long for a double. */
  unread: string[];
}

const ADDRESS =
  /^(?:https?:\/\/)?(?:[^/@]*@)?([\w.-]+(?::\d+|:\$\{?\w+\}?)?|\$\{?\w+\}?)(\/[^?#]*)?(?:\?([^#]*))?$/i;
/** Nothing that curl would take for a list of addresses, and no expansion but a plain variable. */
const PATH = /^(?:\$\{\w+\}|\$\w|\{\w+\}|[^${}[\]`\s])*$/;

/** `$REPO` stands for two segments, the owner and the name. */
const WHOLE_REPOSITORY = /(?<=\/repos)\/\$\{?\w*repo(?:sitory)?\}?(?=\/|$)/i;

/** The line shows all that is sent. */
export const isExact = ({ blind, unread }: Request): boolean => !blind && unread.length === 0;

/** Its body's values are all text, whatever the server makes of them. */
export const sendsForm = ({ body, client, carriers }: Request): boolean =>
  body !== undefined && !client.host && !carriers.some(holdsJson);

export const holdsJson = ({ text, style, place }: Carrier): boolean =>
  style === "encoded" && place === "body" && /^\s*[{[]/.test(text);

function addressOf({ value, expands }: Text, base: string | undefined, around?: Surroundings) {
  const variable = expands ? /^\$\{?(\w+)\}?/.exec(value) : null;
  const known = variable && around?.assigned(variable[1] ?? "");
  const written = known ? known + value.slice(variable[0].length) : value;
  // To gh, a variable may be any part of the path.
  if (base && variable && !known) return null;
  const whole = base && !/^https?:/.test(written) ? `${base}/${written.replace(/^\//, "")}` : written;
  const [, host, path, query = ""] = ADDRESS.exec(whole) ?? [];
  const isHost = host?.includes("$")
    ? expands && path
    : /[.:]|^localhost$/.test(host ?? "") || whole.includes("://");
  if (!host || !isHost || !PATH.test(path ?? "")) return null;
  const name = host.includes("$") ? host.replace(/[{}]/g, "") : host.toLowerCase().replace(/:(80|443)$/, "");
  return { host: name, path: path?.replace(WHOLE_REPOSITORY, "/{owner}/{repo}") ?? "/", query };
}

function isLegible({ holder, text, style }: Carrier): boolean {
  const key = holder.expands ? /^[^=$`@]+(=|$)/ : /^[^=@\n]+(=|$)/;
  return pairTexts(text, style).every(
    (pair) => key.test(pair) && (style === "encoded" || pair.includes("=")),
  );
}

function unreadIn({ holder, text, style }: Carrier): string[] {
  if (holder.expands) return [holder.value];
  const file = (style === "form" && /=[@<"]|;/.test(text)) || (style === "typed" && text.includes("=@"));
  return file ? [text.slice(text.indexOf("="))] : (text.match(/[\d.]{16,}/g) ?? []);
}

/** The request that a command makes. Null if it makes none, or if its host, method or path is in doubt. */
export function readRequest(words: readonly Text[], around?: Surroundings): Request | null {
  const argv = words.map(({ value }) => value);
  const start = programIndex(argv);
  const client = clientOf(programName(argv[start] ?? ""));
  if (!client || (client.command && argv[start + 1] !== client.command)) return null;
  if (client.host && /\b(GH|GITLAB)_HOST=/.test(around?.line ?? argv.join(" "))) return null;
  const read = readArguments(argv.slice(start), client.contract, {
    takesValue: (flag) => (/^(--.*|-.)$/.test(flag) ? false : undefined),
    isCommand: () => false,
  });
  const flags = read.flags.map((flag) => ({
    ...flag,
    index: start + flag.index,
    valueIndex: flag.valueIndex === null ? null : start + flag.valueIndex,
    role: client.roles.get(flag.param?.name ?? ""),
  }));
  const last = (role: string): Flag | undefined => flags.findLast((flag) => flag.role === role);
  const urls = [
    ...read.positionals.map(({ index }) => start + index),
    ...flags.flatMap(({ role, index }) => (role === "url" ? index + 1 : [])),
  ];
  const url = words[urls[0] ?? -1];
  if (!url || urls.length > 1 || last("unread") || asksForHelp(read)) return null;
  const address = addressOf(url, last("host")?.value ?? client.host, around);
  const data = flags.filter(({ role }) => /^(encoded|plain|form|typed|stream|query)$/.test(role ?? ""));
  const sends = data.some(({ role }) => role !== "query") && !last("get");
  const method = last("method")?.value?.toUpperCase() ?? (last("head") ? "HEAD" : sends ? "POST" : "GET");
  if (!address || !/^[A-Z]+$/.test(method)) return null;

  const fieldsInQuery = last("get") || (client.host && (method === "GET" || last("stream")));
  const carriers: Carrier[] = [
    { holder: url, text: address.query, style: "encoded", place: "query", flag: null },
  ];
  for (const flag of data) {
    const { role, value, valueIndex } = flag;
    const word = words[valueIndex ?? -1];
    if (!word || value === null) return null;
    const style = role === "stream" ? "encoded" : role === "query" ? "plain" : (role as Style);
    const piped = role === "stream" ? value === "-" : value === "@-" && flag.name !== "--data-raw";
    const fed = style === "encoded" ? around?.fed(piped ? undefined : (valueIndex ?? -1)) : undefined;
    const text = fed?.value ?? (role === "stream" ? `@${value}` : value);
    const inQuery = role === "query" || (fieldsInQuery && role !== "stream");
    carriers.push({ holder: fed ?? word, text, style, place: inQuery ? "query" : "body", flag });
  }

  const pairsIn = (some: Carrier[]): Pair[] =>
    some
      .filter(isLegible)
      .flatMap(({ text, style }) => pairTexts(text, style).map((one) => readPair(one, style)));
  const asked = carriers.filter(({ place }) => place === "query");
  const sent = carriers.filter(({ place }) => place === "body");
  const json = sent.find(holdsJson);
  const fields = client.host ? nested : pairValues;
  const body = json ? parseJson(json.text) : sent.length > 0 ? fields(pairsIn(sent)) : undefined;
  const whole = sent.length === 0 || (isObject(body) && (json ? sent.length === 1 : sent.every(isLegible)));
  return {
    host: address.host,
    method,
    path: address.path,
    query: new URLSearchParams(pairsIn(asked).map(([key, value]) => [key, String(value)])),
    body,
    client,
    carriers,
    blind: !whole || !asked.every(isLegible),
    unread: carriers.flatMap(unreadIn),
  };
}
