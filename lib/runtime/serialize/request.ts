import { canonicalJson } from "../../calls/json.ts";
import { flattened, type Pair, pairTexts, readPair, writePair } from "../../calls/requests/fields.ts";
import type { HttpParts } from "../../calls/requests/http.ts";
import { type Carrier, holdsJson, type Request, type Text } from "../../calls/requests/request.ts";
import { respellJson, succession } from "./json-text.ts";
import { newWord, removeFlags, type Word } from "./words.ts";

/** A command as it should be written. */
export interface Written {
  words: Word[];
  /** The new text of a document that it reads. */
  fed?: { before: Text; value: string };
}

/** gh sends what `-f` gives as text, and what `-F` gives as a number, `true` or `null`. */
const fieldFlag = ([, value]: Pair, like = "-f"): string =>
  (like.length > 2 ? ["--field", "--raw-field"] : ["-F", "-f"])[Number(typeof value === "string")] ?? like;

/** Changes what carries the query and the body, and nothing else. The result is a guess until it is read again. */
export function writeRequest(start: readonly Word[], request: Request, parts: HttpParts): Written {
  const { carriers, client } = request;
  const words = [...start];
  const texts = new Map<Carrier, string>();
  const appended: Word[] = [];

  function lay(place: Carrier["place"], pairs: Pair[]): void {
    const own = carriers.filter((carrier) => carrier.place === place);
    const typed = place === "body" && client.host !== undefined;
    const olds = own.flatMap((carrier) =>
      pairTexts(carrier.text, carrier.style).map((text) => ({
        carrier,
        text,
        pair: readPair(text, carrier.style),
      })),
    );
    const alike = (a: Pair, b: Pair): boolean => String(a[1]) === String(b[1]);
    const { heirs, added } = succession(olds, pairs, [
      ({ pair }, next) => pair[0] === next[0] && alike(pair, next),
      ({ pair }, next) => pair[0] === next[0],
      ({ pair }, next) => alike(pair, next),
    ]);
    const written = new Map(own.map((carrier): [Carrier, string[]] => [carrier, []]));
    for (const [at, { carrier, text, pair }] of olds.entries()) {
      const [heir, { flag, style }] = [heirs[at], carrier];
      if (heir) written.get(carrier)?.push(writePair(heir, style, text));
      const retyped = typed && heir && canonicalJson(heir[1]) !== canonicalJson(pair[1]);
      if (retyped && flag && flag.valueIndex !== flag.index && fieldFlag(heir, flag.name) !== flag.name)
        words[flag.index] = newWord(fieldFlag(heir, flag.name));
    }
    const last = own.at(-1);
    for (const pair of added) {
      if (last?.style === "encoded") written.get(last)?.push(writePair(pair, last.style));
      else if (last?.flag)
        appended.push(
          ...[typed ? fieldFlag(pair) : last.flag.name, writePair(pair, last.style)].map(newWord),
        );
    }
    for (const [carrier, all] of written) {
      const stays = all.join("&") === pairTexts(carrier.text, carrier.style).join("&");
      texts.set(carrier, stays ? carrier.text : all.join("&"));
    }
  }

  lay("query", [...parts.query]);
  const json = carriers.find(holdsJson);
  if (json) texts.set(json, respellJson(json.text, parts.body ?? null));
  else lay("body", flattened(parts.body ?? {}, client.host !== undefined));

  let fed: Written["fed"];
  for (const [{ holder, text: before, flag }, text] of texts) {
    const moved = !flag && parts.path !== request.path;
    if (text === before && !moved) continue;
    let head = holder.value.slice(0, holder.value.length - before.length);
    if (moved) head = head.replace(request.path.slice(1), () => parts.path.slice(1));
    if (!flag && text !== before) head = head.replace(/\??$/, text ? "?" : "");
    const [at, value] = [start.indexOf(holder as Word), head + text];
    if (at < 0) fed = { before: holder, value };
    else words[at] = { ...newWord(value), inPlace: true };
  }
  const emptied = carriers.flatMap((carrier) =>
    carrier.flag && carrier.text && !texts.get(carrier) ? carrier.flag : [],
  );
  return { words: [...removeFlags(words, emptied), ...appended], fed };
}
