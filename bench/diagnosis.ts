import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Score, scoreCases } from "./diagnosis/cases.ts";
import { scoreLabels } from "./diagnosis/labels.ts";

const shared = resolve(import.meta.dirname, "../../shared");

function row(measure: string, { count, of }: Pick<Score, "count" | "of">, target = ""): string {
  const percent = `${((100 * count) / Math.max(1, of)).toFixed(1)}%`;
  return `${measure.padEnd(58)}${percent.padStart(7)}${`${count}/${of}`.padStart(10)}  ${target}`.trimEnd();
}

const misses = ({ count, of }: Score): Pick<Score, "count" | "of"> => ({ count: of - count, of });

export async function run(): Promise<void> {
  if (!existsSync(join(shared, "dialects"))) {
    console.log("Diagnosis: skipped, because ../shared is absent.");
    return;
  }
  const cases = scoreCases(join(shared, "dialects/cases.jsonl"));
  const labels = await scoreLabels(join(shared, "logs"));
  const rows = [
    row("dialect cases with kind and token right", cases.named, "target ≥ 98%"),
    row("  with parameter, choices and suggestion right", cases.detailed),
    row("false alarms on the cases that are no mistake", misses(cases.quiet), "target ≤ 1%"),
    row("labelled mistakes found, borderline aside", labels.found, "target ≥ 90%"),
    row("false alarms on labelled non-mistakes, borderline aside", misses(labels.quiet)),
    row("fixes named that are the labelled one", labels.right, "target ≥ 90%"),
    row("labelled fixes named", labels.named, "target ≥ 70%"),
  ];
  console.log(["Diagnosis", ...rows].join("\n"));
}

if (process.argv[1] === import.meta.filename) await run();
