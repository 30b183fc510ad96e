import { printedChoices } from "../lists.ts";
import { unquote } from "../wording.ts";
import type { Complaint } from "./complaint.ts";
import type { Fault, Ground } from "./ground.ts";
import { listedChoices } from "./usage.ts";
import { findFlag, longSpelling, spellings } from "./words.ts";

function missingNames({ name, rest, count, lines, index, usage }: Complaint, tool: string): string[] {
  if (name !== undefined) return [name];
  if (rest !== undefined) {
    const list = rest.split(/\. |; | \(/)[0] ?? "";
    return list.split(/(?<!-\w), +| and /).map((item) => unquote(item.split(" or ")[0]?.trim() ?? ""));
  }
  if (count !== undefined) {
    const synopsis = usage?.text ?? lines.find((line) => line.startsWith(`${tool} `)) ?? "";
    const operands =
      synopsis.replace(/\[[^\]]*\]|--[\w-]+=\S+/g, "").match(/<[^>]+>|\b[A-Z][A-Z_]+\b/g) ?? [];
    const given = /at least \d+ arg/.test(lines[index] ?? "") ? 0 : Number(count) || 0;
    return [
      operands[given] ??
        operands.at(-1) ??
        /\[([A-Z_]+)\]/.exec(synopsis.replace("[OPTIONS]", ""))?.[1] ??
        "argument",
    ];
  }
  const beneath = lines.slice(index + 1, index + 12);
  const end = beneath.findIndex((line) => !/^\s+\S/.test(line));
  return beneath.slice(0, end < 0 ? undefined : end).map((line) => line.trim());
}

export const missing: Ground = (complaint, invocation) => {
  const { says, lines, index } = complaint;
  return missingNames(complaint, invocation.tool).flatMap((printed): Fault[] => {
    const word = printed.endsWith("operand")
      ? printed
      : (printed.split(/[\s=]/)[0] ?? "").replace(/^[<[]|[>\].]+$/g, "");
    const dashed = `${word.length > 1 ? "--" : "-"}${word}`;
    // yargs names a flag without its dashes, and only its help tells it from an argument.
    const listed = lines.some((line) => /^\s+(-\w, )?--/.test(line) && line.includes(`${dashed} `));
    const unquoted =
      /^missing required arguments?: \w/i.test(complaint.text) &&
      !lines.some((line) => line.includes(`<${word}>`));
    const flag = printed.startsWith("-")
      ? (longSpelling(printed) ?? spellings(printed)[0])
      : says === "missing_flag" || listed || (unquoted && /^[a-z]/.test(word))
        ? dashed
        : undefined;
    if (!/\w/.test(word) || (flag && findFlag(invocation, printed.startsWith("-") ? printed : flag)))
      return [];
    const allowed = printedChoices(lines, index) ?? (flag ? listedChoices(lines, flag) : undefined);
    return [{ kind: "missing_required", token: flag ?? word, allowed }];
  });
};
