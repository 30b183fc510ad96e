import { eachMatch, type Found, matchAt } from "./found.ts";
import { isBase62 } from "./names.ts";
import { rangesByRules } from "./rule-set.ts";

/** Every token holds a run of this many letters, digits, `_` and `-`. */
const RUN = 20;
const IN_RUN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));
const WORD = /(?<=(?<!\\)([\w+/.-]{0,40})|)[\w+/.-]{1,16000}={0,2}/y;
/** The rule set is slow, so it is spared names, paths and digests. */
const MAY_BE_TOKEN =
  /[_.-](?:(?!(?:[A-Z]?[a-z]{2,12}){2,8}\b)[A-Za-z\d]{20}|[\w-]{0,30}(?:\d[A-Z]|[a-z][A-Z]{2})[\w-]{0,30}[a-z][A-Z\d])|[A-Z\d]{20}|dapi|AIza|ATATT|LS0t|SK\w{32}|PMAK|-us\d/;
const ID = /^(?:(?:call|toolu|msg|req|resp|fc|ses|k|chatcmpl|cs|pk|sha\d+)[_-]|[A-Z]{1,5}_k[gw])[\w+/=-]+$/;

/** Most vendors' tokens are a short prefix and then base 62. Ids of that form are shorter. */
const PREFIXED =
  /(?<![\w+/.-])(?:(?:[a-z][a-z\d]{1,9}|[A-Z]{2,10})[_.-]){1,3}(?=[\w-]{0,20}?[A-Za-z\d]{16})([\w-]{32,})/g;

/** A token with no prefix, or AWS's secret key. Ids and digests of that form usually say what they are. */
const BARE = /^(?:[A-Za-z\d]{32,64}|[A-Za-z\d][A-Za-z\d+/]{39})$/;
const NOT_BARE =
  /(?<=(?:ids?|cursor|page_?token|next\w*|after|hash|sha\d*|sum|digest|nonce|etag|pub\w*(?: key)?|print|address|state)\W{1,5})|(?<=^|\n)(?=[\w+/]{64}\r?\n[\w+/])|(?<=[\w+/]{64}\r?\n)/iy;

function isBare(word: string): boolean {
  if (!BARE.test(word) || !isBase62(word)) return false;
  // Not a name in camel case, a digest in capitals, or a cursor, which is some text in base64.
  const small = word.replace(/[^a-z]/g, "").length / word.length;
  return (
    small > 0 && small < 0.62 && /[^ -~]/.test(Buffer.from(word.slice(0, 12), "base64").toString("latin1"))
  );
}

/** What neither that nor the rule set knows: JWTs, PEM keys in base64, and tokens that are short, in one case or unseparated. */
const OTHERS = new RegExp(
  `\\b(?:${[
    /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/,
    /LS0tLS1CRUdJTiB(?:SU0Eg|FQyB|PUEVO|QUklW)[\w+/]+=*/,
    /(?:AIza|ATATT3|ya29\.|SG\.|GOCSPX-|AGE-SECRET-KEY-|NRAK-|PMAK-|pypi-AgE|sq0...-)[\w.-]{19,}[\w=-]+/,
    /(?:gh[pousr]_|github_pat_|gl(?:p[at]t|[dr]t|cbt|oas|soat)-|whsec_|[sr]k_(?:live|test)_|sk-(?=.*\d))[\w-]{20,}/,
    /(?:SK|key-|sbp_|pul-|sq[upa]_|do[opr]_v1_|rubygems_)[a-f\d]{32,}|[a-f\d]{32}-us\d\d?\b/,
  ]
    .map((shape) => shape.source)
    .join("|")})`,
  "g",
);

/** Tries each place from its far end, and so skips most of a text, as no regular expression does. */
function nextRun(text: string, from: number): number {
  for (let start = from; start + RUN <= text.length; ) {
    let at = start + RUN - 1;
    while (at >= start && IN_RUN[text.charCodeAt(at)]) at--;
    // The letter of an escape such as `\n` is no part of a word.
    if (at < start) return text.charAt(at) === "\\" ? start + 1 : start;
    start = at + 1;
  }
  return -1;
}

/** Finds the tokens that are known by their own shape. */
export function findTokens(text: string, found: Found): void {
  for (let run = nextRun(text, 0), end = 0; run >= 0; run = nextRun(text, end)) {
    const [rest = " ", before = ""] = matchAt(text, WORD, run) ?? [];
    end = run + rest.length;
    const word = before + rest;
    const start = run - before.length;
    if (isBare(word) && !matchAt(text, NOT_BARE, start)) found(word, start);
    if (ID.test(word) || !MAY_BE_TOKEN.test(word)) continue;
    for (const [from, to] of rangesByRules(word)) found(word.slice(from, to), start + from);
    eachMatch(word, OTHERS, ({ 0: token, index }) => found(token, start + index));
    eachMatch(
      word,
      PREFIXED,
      ({ 0: token, 1: body = "", index }) => isBase62(body) && found(token, start + index),
    );
  }
}
