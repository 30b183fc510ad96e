function ticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export function inlineCode(text: string): string {
  const line = oneLine(text) || " ";
  const ticks = ticksAround(line, 1);
  return line.includes("`") ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

export function codeBlock(text: string, language = "text"): string {
  const fence = ticksAround(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** One line of an architect's words. Their code spans stay, and nothing else becomes a link or HTML. */
export function prose(text: string): string {
  return oneLine(text).replace(/`[^`]+`|[\\`<[]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}
