import { unquote } from "./wording.ts";

const LIST_OPENER = new RegExp(
  [
    "choose from",
    "(?<!mean )\\b(?:one or more|one|any) of(?: the following)?(?: (?:the )?(?:allowed )?values)?",
    "\\b(?:possible|valid|allowed|available|accepted|supported|expected|permitted|known) (?:[a-z]+ )?" +
      "(?:values|choices|arguments|options|fields|formats|types|agents|tools|skills|phases|modes|methods|subcommands|commands)(?: are| is| include)?",
    "\\b(?:choices:|(?:options|choices) are)",
    "\\b(?:must|should) be:?(?= ['\"`])",
    "\\b(?:accepts|expected|expects)(?= ['\"`(])",
    "\\bmust be either",
  ].join("|"),
  "i",
);

/** The items of `'a', 'b' or 'c'`, `{a|b}`, `[a b]` and their like. */
export function splitList(text: string): string[] {
  const opened = text.replace(/^[\s:=]+/, "");
  const body =
    /^[[{(<]([^\]})>]*)/.exec(opened)?.[1] ??
    opened.split(/\.(?:\s|$)|\)|\]| \[|;|,? (?:but )?(?:received|got|found|not) | at \S+$| ->/)[0] ??
    "";
  if (/^\s*['"`]/.test(body)) return [...body.matchAll(/(['"`])(.*?)\1/g)].map((match) => match[2] ?? "");
  const separator = /[,|]| or | and /.test(body) ? /,? (?:or|and) |[,|]/ : /\s+/;
  const items = body.split(separator).map((item) => unquote(item.trim()));
  return items.some((item) => item.split(" ").length > 3) ? [] : items.filter(Boolean);
}

/** The first word of each indented line, or every quoted word of a bullet. */
export function listBeneath(lines: readonly string[], heading: number, skip = 0): string[] {
  const items: string[] = [];
  const start = lines[heading + 1] === "" ? heading + 2 : heading + 1;
  const indent = (lines[start] ?? "").search(/\S/);
  for (const line of lines.slice(start, start + 400)) {
    if (!/^(\s+|[-*] )\S/.test(line)) break;
    if (line.search(/\S/) > indent) continue;
    const item = line.trim().replace(/^[-*] /, "");
    if (/^['"`]/.test(item)) items.push(...splitList(item));
    else items.push(item.split(/\s+/)[skip]?.replace(/[,:*]$/, "") ?? "");
  }
  return items.filter(Boolean);
}

/** The choices that a complaint prints, on its own line or just beneath. */
export function printedChoices(lines: readonly string[], index: number): string[] | undefined {
  for (let at = index; at < Math.min(lines.length, index + 3); at++) {
    const line = lines[at] ?? "";
    if (/^\s*usage:/i.test(line)) break;
    const opener = LIST_OPENER.exec(line);
    if (!opener) continue;
    const rest = line.slice(opener.index + opener[0].length);
    const items = /\w/.test(rest) ? splitList(rest) : listBeneath(lines, at);
    if (items.length > 0 && !items.some((item) => item.startsWith("--"))) return items;
  }
  return undefined;
}

const SUGGESTS =
  /(?:did you mean|(?:maybe|perhaps) you meant?|do you mean)(?: to (?:use|run|say))?(?: (?:this|one of(?: these| the following)?|the (?:enum value|command|option|flag)))?[?:]*|similar (?:\w+ ){1,2}?(?:exists?|is|are(?: available)?)\b:?|similar flags that are available:|possible (?:options|solutions):|closest match(?:es)?(?: is)?:?/i;

/** The first thing that the tool offers instead, as printed. */
export function printedSuggestion(lines: readonly string[], index: number): string | undefined {
  for (let at = index; at < Math.min(lines.length, index + 6); at++) {
    const line = lines[at] ?? "";
    const offer = SUGGESTS.exec(line);
    if (!offer) continue;
    const rest = line.slice(offer.index + offer[0].length).trim();
    if (/^['"`]/.test(rest)) return /^(['"`])(.+?)(?:\1|')/.exec(rest)?.[2];
    if (/\w/.test(rest)) return /^[^\s,?)]+/.exec(rest)?.[0].replace(/\.$/, "");
    // npm opens each line alike.
    const lead = line.slice(0, offer.index);
    const beneath = lines
      .slice(at + 1, at + 3)
      .map((next) => (`${next} `.startsWith(lead) ? next.slice(lead.length) : next))
      .find((next) => next.trim() !== "");
    return beneath
      ?.trim()
      .replace(/^[-*] /, "")
      .split(/ #|\s\s/)[0];
  }
  return undefined;
}
