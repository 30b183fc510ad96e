import { rules } from "@secretlint/secretlint-rule-preset-recommend";

type Range = [start: number, end: number];
let scanners: { file?(source: object): unknown }[] | undefined;
const reported: Range[] = [];

/** Runs secretlint's rules without its engine, which is asynchronous. */
export function rangesByRules(content: string): Range[] {
  const context = {
    createTranslator: () => () => "",
    report: ({ range }: { range: Range }) => reported.push(range),
  };
  scanners ??= rules
    .filter((rule) => rule.meta.type === "scanner")
    .map((rule) => rule.create(context as never, { enableIDScanRule: true } as never));
  for (const scanner of scanners) scanner.file?.({ content, ext: "", filePath: "" });
  return reported.splice(0);
}
