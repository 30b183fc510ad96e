import { perValue } from "../../memo.ts";
import type { Contract, Param } from "../../runtime/contract.ts";

/**
 * How a flag's text is written. `encoded` is JSON or `a=1&b=2`, and `plain` one `key=value` taken as it stands.
 * `form` and `typed` are such a pair whose value may name a file; `typed` also reads numbers, `true` and `null`.
 */
export type Style = "encoded" | "plain" | "form" | "typed";

/** What a flag says about the request. After an `unread` one, the line does not show what is sent. */
type Role = Style | "stream" | "method" | "url" | "host" | "query" | "get" | "head" | "unread" | "other";

/** A program that makes the one request which its arguments describe. */
export interface Client {
  contract: Contract;
  /** By each flag's first spelling. */
  roles: Map<string, Role>;
  /** The subcommand that does so. */
  command: string;
  /** The server of a client that takes a path for an address. Its fields become a JSON body. */
  host?: string;
}

/** Flags are listed as `--long|-s`. Any that is not listed is taken for a switch, and its value for a second address. */
function client(command: string, flags: Partial<Record<Role, string>>, host?: string): Client {
  const roles = new Map<string, Role>();
  const params = (Object.entries(flags) as [Role, string][]).flatMap(([role, list]) =>
    list.split(/\s+/).map((spellings): Param => {
      const [name = "", ...aliases] = spellings.split("|");
      roles.set(name, role);
      return { name, aliases, type: role === "get" || role === "head" ? "switch" : "string" };
    }),
  );
  // A known first letter shows that `-sXPOST` is a cluster.
  const switches = [..."sSfLkivqgNO#"].map((letter): Param => ({ name: `-${letter}`, type: "switch" }));
  const commands = [{ path: command, params: [...switches, ...params] }];
  return { contract: { form: "argv", commands }, roles, command, host };
}

const apiCommand = (host: string): Client =>
  client(
    "api",
    {
      plain: "--raw-field|-f",
      typed: "--field|-F",
      stream: "--input",
      method: "--method|-X",
      host: "--hostname",
      other: "--header|-H --jq|-q --template|-t --preview|-p --cache",
    },
    host,
  );

export const CLIENTS = new Map<string, () => Client>([
  [
    "curl",
    () =>
      client("", {
        encoded: "--data|-d|--data-raw|--data-binary|--data-ascii|--json",
        plain: "--data-urlencode --form-string",
        form: "--form|-F",
        query: "--url-query",
        method: "--request|-X",
        url: "--url",
        get: "--get|-G",
        head: "--head|-I",
        unread: "--config|-K --upload-file|-T --next|-: --variable --request-target",
        other: `--header|-H --user|-u --output|-o --write-out|-w --max-time|-m --user-agent|-A --referer|-e --cookie|-b
        --cookie-jar|-c --dump-header|-D --proxy|-x --cert|-E --range|-r --continue-at|-C --connect-timeout --retry
        --retry-delay --retry-max-time --max-redirs --oauth2-bearer --cacert --key --resolve --noproxy --unix-socket`,
      }),
  ],
  [
    "wget",
    () =>
      client("", {
        encoded: "--post-data|--body-data",
        stream: "--post-file|--body-file",
        method: "--method",
        unread: "--input-file|-i",
        other: "--header --output-document|-O --directory-prefix|-P --timeout|-T --tries|-t --user-agent|-U",
      }),
  ],
  ["gh", () => apiCommand("api.github.com")],
  ["glab", () => apiCommand("gitlab.com")],
]);

/** Built on first use, since the wrapper starts afresh for every call. */
export const clientOf = (program: string): Client | undefined =>
  CLIENTS.has(program) ? built(program) : undefined;
const built = perValue((program: string) => CLIENTS.get(program)?.());
