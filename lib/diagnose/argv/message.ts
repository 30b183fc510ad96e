import { programName } from "../../calls/quote.ts";

/** A line of output, with some of its prefixes taken off. */
export interface Message {
  text: string;
  /** The words of `tracker list: …`: who speaks, and perhaps from which subcommand. */
  speaker: string[];
  /** It was marked as an error. */
  marked: boolean;
}

const MARK =
  /^(?:[✗✘✖×❌⚠!]\uFE0F?\s*|\[(?:error|fatal|err|warn(?:ing)?)\]:?\s*|(?:npm|pnpm|yarn|mise) (?:error|err!|warn)\s+|(?:ERROR|WARN|FATAL(?: Flags parsing error:)?|ERR_PNPM_\w+|error(?! (?:TS|parsing|in\b)))\s+(?![:\s]))/;
const LOOSE_MARK = /^\[(?:error|fatal)\]:?\s*/i;
const LABEL =
  /^(?:(?:fatal |usage |syntax |parse |internal |unknown syntax |command |argument )?(?:error|fatal|warning|err|panic)\b.{0,40}|[\w.]*(?:Error|Exception|Exit|::\w+)(?: \[\w+\])?|(?:invalid|incorrect|bad) (?:usage|arguments?|input)|unable to .*|failed to .*|.*\ban error\b.*|output|stderr|abort|e)$/i;
/** An error's code: `UNKNOWN_OPTION`. */
const CODE = /^[A-Z]+(?:_[A-Z]+)+$/;
/** A harness's exit code, the shell before one of its built-ins, a logger's time, Ruby's stack frame, or an item's number. */
const FRAME =
  /^(?:Exit code \d+ |(?:\S*\/)?bash: line \d+: (?=\w+: .*: )|\d{4}[/-]\d\d[/-]\d\d[ T][\d:.]+Z? |\S+:\d+:in [`'][^']*': (?=.*\(OptionParser::)|\d\. (?=[A-Z]))/;
const MAX_PREFIXES = 4;

/** Each way to read a line, from the whole of it to what is left behind `prog: error:`. */
export function readings(line: string): Message[] {
  let message: Message = { text: line.trim().replace(FRAME, ""), speaker: [], marked: false };
  const all = [message];
  for (let step = 0; step < MAX_PREFIXES; step++) {
    const { text, speaker } = message;
    const mark = (MARK.exec(text) ?? LOOSE_MARK.exec(text))?.[0];
    const prefix = /^(An error occurred \(\w+\)|(?:[^\s'"`]{1,200} ){0,7}?[^\s'"`]{1,200}) ?:\s+/.exec(text);
    // gcloud and webpack name the command in brackets.
    const dotted = /^[([]([a-z][\w.-]*)[)\]] /.exec(text);
    if (mark) message = { text: text.slice(mark.length), speaker, marked: true };
    else if (dotted)
      message = { ...message, text: text.slice(dotted[0].length), speaker: dotted[1]?.split(".") ?? [] };
    else if (prefix?.[1]) {
      const rest = text.slice(prefix[0].length).replace(/^"(.{20,})"$/, "$1");
      const [program = "", ...words] = prefix[1].split(" ");
      if (LABEL.test(prefix[1]) || CODE.test(prefix[1])) message = { text: rest, speaker, marked: true };
      else if (speaker.length === 0 && !/^(option|argument|flag)$/.test(program)) {
        const marked = message.marked || /^error$/i.test(words.at(-1) ?? "");
        message = { text: rest, speaker: [programName(program), ...words], marked };
      } else break;
    } else break;
    all.push(message);
  }
  return all;
}

/** A line that a caret begins is about the word above the caret, so that word is added to it. */
export function withPointedWord(lines: readonly string[], index: number): string {
  const line = lines[index] ?? "";
  const [, indent, message] = /^( *)\^[\^~]* (\S.*)$/.exec(line) ?? [];
  const above = lines[index - 1] ?? "";
  if (indent === undefined || !/\S/.test(above.charAt(indent.length))) return line;
  const word = above.slice(above.lastIndexOf(" ", indent.length) + 1).split(" ", 1)[0];
  return `error: ${message?.replace(/\.$/, "")}: ${word}`;
}
