import { perValue } from "../../memo.ts";

/**
 * Where programs take a secret that no telling name announces. A usage is the program, words that must follow it
 * in that order, and then either flags whose value is the secret, or `_` for each operand up to the secret, `§`.
 * `-p§` takes its value only attached, `[sv]` are switches that may share the flag's dash, `..§` is the last operand, and `<` is standard
 * input. In `user:§` and the like, the secret is that part of the value.
 */
const USAGES = `
  curl -[sSLkfviIGgjJlnNOqR46#]u|-U|--user|--proxy-user user:§
  curl -x|--proxy user:§@host
  curl -E|--cert cert:§
  curl -[sSLkfviIG]b cookies
  curl --oauth2-bearer §
  http|https|xh -a|--auth user:§
  ab -A|-P user:§
  etcdctl|lftp -u|--user user:§
  mysql|mysqldump|mysqladmin|mysqlimport|mysqlcheck|mysqlsh|mariadb|mariadb-dump|7z|7za|7zz|rar|unrar -[ABNsv]p§
  mysqladmin password §
  sshpass|mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|cqlsh|cypher-shell|beeline|rabbitmqadmin|twine|useradd|usermod -p §
  docker|podman|buildah|nerdctl|skopeo|oras|crane|helm|az|oc|cf login -p §
  sqlcmd|bcp|isql|tsql|ipmitool|mosquitto_pub|mosquitto_sub|zip|unzip -[rqoej]P §
  redis-cli|valkey-cli|keydb-cli -a §
  redis-cli|valkey-cli|keydb-cli AUTH|auth _ §
  redis-cli|valkey-cli|keydb-cli AUTH|auth §
  ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd -[xLZv]w §
  ldappasswd|slappasswd -s §
  smbclient|rpcclient -U|--user user%§
  sqlplus|expdp|impdp|sqlldr user/§@host
  openssl -passin|-passout|-password|-pass pass:§
  openssl enc|dgst -k|-K|-hmac §
  openssl passwd §
  ssh-keygen -N|-P §
  snmpget|snmpwalk -c|-A|-X §
  security add-generic-password|add-internet-password -w §
  security unlock-keychain|create-keychain|import -p|-P §
  htpasswd|mosquitto_passwd _ _ §
  htpasswd -nb|-bn|-nbB|-Bbn|-nBb|-bnB|-Bnb _ §
  rabbitmqctl add_user|change_password|authenticate_user _ §
  wpa_passphrase _ §
  net user _ §
  net use _ _ §
  xfreerdp|wlfreerdp /p:§
  signtool sign /p §
  schtasks /rp|/RP §
  rdesktop|psexec|ncftpget|ncftpput|evil-winrm|arangosh|couchbase-cli|influx -p §
  qpdf --encrypt §
  mkpasswd|oathtool ..§
  poetry config _ _ §
  bundle config login:§
  neo4j-admin set-initial-password ..§
  vault unseal ..§
  vault kv put name=§
  fly|flyctl|supabase secrets set name=§
  kubectl|oc create secret --from-literal name=§
  cloudflared service install §
  elasticsearch-keystore|keyring add|set <
  mc alias set _ _ _ §
  vault|cargo login §
  ngrok authtoken|add-authtoken §
  gh secret set -b|--body §
  az secret set --value §
  aws put-parameter SecureString --value §
  dotnet|nuget|choco push -k §
  pulumi set --secret _ §
  grafana-cli reset-admin-password §
  swaks -ap §
  dotnet user-secrets set _ §
  doppler secrets set _ §
  pass|gopass|secret-tool insert|store <
  sudo -S|-kS|-Sk <
  chpasswd < user:§
  passwd|smbpasswd|kinit|cryptsetup <
  gh|wrangler|docker|podman|gcloud|vercel secret|secrets|env set|put|create|add <
`;

/** In each, the group is the secret. */
const PARTS: Record<string, RegExp> = {
  // A key may stand in the user's place, with no password.
  "user:§": /^(?:[^:,]*[:,](.+)|([\w-]{20,}):?)$/,
  // Among other settings, such as a URL or `development:test`.
  "login:§": /^[\w.@-]+:(?!\/\/)(?=.*\d)(\S{8,})$/,
  "cert:§": /^[^:]{2,}:(.+)/,
  "user:§@host": /^[^:/]+:(.+)@/,
  "user%§": /%(.+)/,
  "user/§@host": /^\w+\/(.+?)(?:@[^@]+)?$/,
  // Beside its secrets, a store holds the names of users and hosts.
  "name=§": /^(?![\w.-]*(?:user|name|host|port|url|env|region|mail|id=))[\w.-]+=([^@].{5,})/i,
  "pass:§": /^pass:(.+)/,
};

export interface Usage {
  /** Matches any text that may hold this usage. */
  hint: RegExp;
  /** Words that must come first, each as its alternatives. */
  after: string[][];
  /** Matches the flag; its group is what is attached. */
  flag?: RegExp;
  /** How many operands precede the secret, where there is no flag. */
  skip: number;
  /** The secret is the last operand. */
  last: boolean;
  attached: boolean;
  stdin: boolean;
  cookies: boolean;
  part?: RegExp;
}

function usageOf(words: string[]): Usage {
  const last = words.at(-1) ?? "";
  const stdin = words.includes("<");
  const flags = stdin ? undefined : words.find((word, at) => /^[-/]/.test(word) && at >= words.length - 2);
  const named = words.filter((word) => word !== flags && !/§|^(?:<|_|cookies)$/.test(word));
  const flag = flags?.replace("§", "").replace("]", "]*?");
  return {
    hint: new RegExp(named[0] || flag ? `[ "'](?:${named[0] ?? flag})` : ""),
    after: named.map((word) => word.split("|")),
    flag: flag ? new RegExp(`^(?:${flag})(.*)`, "s") : undefined,
    skip: words.filter((word) => word === "_").length,
    last: last === "..§",
    attached: last === flags,
    stdin,
    cookies: last === "cookies",
    part: PARTS[last],
  };
}

const ROWS = USAGES.trim().split("\n  ");
const programsOf = (row: string): string => row.slice(0, row.indexOf(" "));

export const PROGRAMS = new Set(ROWS.map(programsOf).join("|").split("|"));

const usagesOfKnown = perValue((program: string) =>
  ROWS.filter((row) => programsOf(row).split("|").includes(program)).map((row) =>
    usageOf(row.split(" ").slice(1)),
  ),
);

export const usagesOf = (program: string): Usage[] => (PROGRAMS.has(program) ? usagesOfKnown(program) : []);
