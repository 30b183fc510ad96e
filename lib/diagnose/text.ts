import { stripVTControlCharacters } from "node:util";
import { abridge } from "../abridge.ts";

const MAX_LINE = 2000;
const MAX_EXCERPT = 600;

/** Output as plain lines: no colours, boxes, curly quotes, or the wrapping that boxes bring. */
export function plainLines(output: string): string[] {
  const text = stripVTControlCharacters(output)
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/<\/?tool_use_error>/g, "");
  const lines: string[] = [];
  let wrapping = false;
  for (const whole of text.split(/\r\n|[\r\n]/)) {
    const line = whole.slice(0, MAX_LINE).trimEnd();
    const boxed = /^ {0,2}[│›»](.*)$/.exec(line)?.[1]?.replace(/│$/, "").trim();
    const last = lines.at(-1) ?? "";
    if (boxed === undefined) lines.push(line);
    else if (
      wrapping &&
      boxed !== "" &&
      last !== "" &&
      last.length < MAX_LINE &&
      !/^(See more help|Error:|Warning:|Missing )/.test(boxed)
    ) {
      lines[lines.length - 1] = `${last} ${boxed}`.trim();
    } else lines.push(boxed);
    wrapping = boxed !== undefined;
  }
  return lines;
}

/** The line that complains, with the lines that continue it. */
export function excerpt(lines: readonly string[], index: number): string {
  let end = index + 1;
  const continues = /^\s+\S|^\(?(did you mean|valid |available )/i;
  while (end < index + 4 && continues.test(lines[end] ?? "") && !/^\s+at /.test(lines[end] ?? "")) end++;
  return shorten(lines.slice(index, end).join("\n").trim());
}

export const shorten = (text: string): string => abridge(text, MAX_EXCERPT);
