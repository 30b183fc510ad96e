import { verbIndex } from "../../lexicon/verbs.ts";
import { columnsOf, readCallLine } from "./call-line.ts";
import { indentOf, type Row, rowsOf, startsWithFlag } from "./lines.ts";
import { isCommandHeading, notedAliases } from "./subcommands.ts";
import { commonPath, standsForCommand, type Usage } from "./usage.ts";

/** One way to call a command, on a hand-written page that shows several commands. */
export interface Entry {
  /** Beneath the page's own command, and empty for that. */
  path: string[];
  aliases: string[];
  /** Its line opens with the program's name. */
  named: boolean;
  /** Its synopsis, after the path. */
  words: string[];
  description: string;
  /** The flags that are described beneath it. */
  rows: Row[];
}

export interface Overview {
  /** The command whose page it is. */
  path: string[];
  entries: Entry[];
  /** The lines that belong to no entry. */
  others: string[];
  /** One of those may name a command: it stands among them, or speaks of aliases. */
  hasGap: boolean;
}

const MAX_ENTRIES = 400;
const HOLDS_NO_COMMANDS =
  /example|\be\.g\.|quick ?start|see also|help topics|options|flags|arguments|environment|exit|notes?\b|values|formats|states|statuses/i;

/** What stands beneath a command: more of its synopsis, its flags, and its description. */
function readBeneath(lines: readonly string[]): Pick<Entry, "words" | "description" | "rows"> {
  const words: string[] = [];
  const [described, flagged]: [string[], string[]] = [[], []];
  for (const line of lines) {
    const [synopsis, description] = columnsOf(line);
    const goesOn = /^[[<(]/.test(synopsis) || (startsWithFlag(synopsis) && /[^,|] \[?--\w/.test(synopsis));
    if (goesOn && /^[^(]|--/.test(synopsis)) {
      // Whether it is required cannot be told from a list of flags.
      words.push(`[${synopsis.replaceAll(", ", " ")}]`);
      described.push(description);
    } else if (startsWithFlag(synopsis) || flagged.length > 0) flagged.push(line);
    else described.push(line.trim());
  }
  const margin = indentOf(flagged[0] ?? "");
  const rows = rowsOf(flagged.map((line) => `  ${line.slice(Math.min(margin, indentOf(line)))}`));
  return { words, description: described.join(" "), rows };
}

type Placed = Entry & { heading: string; start: number; end: number };

function findEntries(page: readonly string[], programs: readonly string[], takesCommand: boolean): Placed[] {
  const lines = page.map((line) => line.replace(/^\s*(usage|or):/i, (label) => " ".repeat(label.length)));
  const shown = lines.map((line) => readCallLine(line, programs));
  const found: Placed[] = [];
  let heading = "";
  let group: { path: string[]; indent: number } | undefined;
  for (let start = 0, end = 1; start < lines.length && found.length <= MAX_ENTRIES; start = end++) {
    const [call, indent, whole = ""] = [shown[start], indentOf(lines[start] ?? ""), page[start]];
    if (/^\S|^\s*[A-Z][\w &/-]*:$/.test(whole)) heading = whole.trim().split(/(?<=:) /)[0] ?? "";
    const mayHold = /^commands\b|[.\]]$/i.test(heading) || !HOLDS_NO_COMMANDS.test(heading);
    const isListed = indent > 0 && (takesCommand || isCommandHeading(heading));
    // What stands beneath a flag describes it.
    if (startsWithFlag(whole.trim())) while (indentOf(lines[end] ?? "") > indent || lines[end] === "") end++;
    if (!call || !mayHold || !(call.named || isListed)) continue;
    if (group && (indent <= group.indent || call.named)) group = undefined;
    const isDeeper = (at: number): boolean => indentOf(lines[at] ?? "") > indent + 1 && !shown[at]?.named;
    const [next, within] = [isDeeper(end) ? shown[end] : null, group?.path ?? []];
    if (next && call.words.length === 0 && (next.description || next.words.length > 0))
      group = { path: call.commands[0]?.path ?? [], indent };
    else while (isDeeper(end)) end++;
    const beneath = readBeneath(lines.slice(start + 1, end));
    const words = [...call.words, ...beneath.words];
    const description = `${call.description} ${beneath.description}`.trim();
    for (const { path, aliases } of call.commands)
      found.push({
        ...beneath,
        path: [...within, ...path],
        aliases: [...aliases, ...notedAliases(description)],
        words,
        description,
        named: call.named,
        heading,
        start,
        end,
      });
  }
  return found;
}

/** In `install pkg`, a word with no siblings that is no verb stands for an argument. */
function withoutPlaceholder<One extends Entry>(entry: One, all: readonly Entry[]): One {
  const [last = "", ...before] = entry.path.toReversed();
  const isSibling = ({ path }: Entry): boolean =>
    path.length === entry.path.length &&
    path.at(-1) !== last &&
    commonPath([path, entry.path]).length === before.length;
  if (before.length === 0 || verbIndex([last]) >= 0 || all.some(isSibling)) return entry;
  return { ...entry, path: before.toReversed(), words: [`<${last}>`, ...entry.words] };
}

/** `pairs` are those of a note such as `Aliases: ls = list, n = new`. */
function withAliases(entry: Entry, pairs: readonly string[][]): Entry {
  const name = entry.path.at(-1) ?? "";
  const noted = pairs.flatMap((pair) => (pair.includes(name) ? pair.filter((word) => word !== name) : []));
  return { ...entry, aliases: [...entry.aliases, ...noted] };
}

/** Reads the commands that a page shows with their arguments, in its usage or under headings.
 * Where it is `vouched` for, a command that is missed costs more than one that is not there, so any list may hold them. */
export function readOverview(
  lines: readonly string[],
  usage: Usage | null,
  tool: string,
  own: string[],
  vouched: boolean,
): Overview | null {
  const takesCommand = vouched || usage?.forms.some((form) => form?.some(standsForCommand)) === true;
  const found = findEntries(lines, [tool, usage?.program || tool], takesCommand);
  if (found.length > MAX_ENTRIES) return null;
  // A usage that is broken by descriptions seems to be that of its first command.
  const used = found.filter(({ named, heading }) => named && /usage|synopsis|commands/i.test(heading));
  const path = commonPath([own, ...used.map((entry) => entry.path).filter((each) => each.length > 0)]);
  const entries = found.flatMap((entry) => {
    const isWithin = commonPath([path, entry.path]).length === path.length;
    const isOwn = entry.path.length === path.length;
    if (isWithin && (!isOwn || used.includes(entry)))
      return { ...entry, path: entry.path.slice(path.length) };
    return entry.named ? [] : entry;
  });
  const listing = entries.filter((entry) => entry.path.length > 0);
  // A list of bare names is read as a generated one is.
  const shows = ({ path, words, rows }: Entry): boolean => path.length + words.length + rows.length > 1;
  if (listing.length < 2 || !(vouched || listing.some(shows))) return null;

  const notes = /^ *(?:alias|shortcut)\w*\b(?:.+\n?){1,20}/im.exec(lines.join("\n"))?.[0] ?? "";
  const pairs = [...notes.matchAll(/([\w-]+)(?: *(?:=|->|→) *| for | is )([\w-]+)/g)].map((pair) =>
    pair.slice(1),
  );
  const isOther = (at: number): boolean => !entries.some(({ start, end }) => start <= at && at < end);
  const isUnread = (at: number): boolean => isOther(at) && /^\s+[a-z]/.test(lines[at] ?? "");
  return {
    path,
    entries: entries.map((entry) => withAliases(withoutPlaceholder(entry, entries), pairs)),
    others: lines.filter((_, at) => isOther(at)),
    hasGap:
      (notes !== "" && pairs.length === 0) ||
      entries.some(({ start, end }) => isUnread(start - 1) || isUnread(end)),
  };
}
