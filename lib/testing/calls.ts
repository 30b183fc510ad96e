import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../package-root.ts";

export const demoLog = packagePath("examples", "tracker", "calls.jsonl");

const at = (second) => new Date(Date.UTC(2026, 2, 2, 10, 0, second)).toISOString();

/** An agent writes `wrong` for `right` after `shop order list`, is refused, and corrects itself. */
export function slip(session, { wrong = "--status", right = "--state", program = "shop" } = {}) {
  const command = (flag) => `${program} order list ${flag} paid`;
  const output = `${program}: error: unrecognized arguments: ${wrong} paid`;
  return [
    { session, id: `${wrong}-1`, time: at(1), command: command(wrong), exitCode: 2, output },
    { session, id: `${wrong}-2`, time: at(5), command: command(right), exitCode: 0, output: "3 orders" },
  ];
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Writes calls in Sancho's own format, in a folder that is removed after the run. */
export function writeLog(records, name = "calls.jsonl") {
  const path = join(mkdtempSync(join(process.env.SANCHO_TEST_BUILD, "log-")), name);
  writeFileSync(path, jsonLines(records));
  return path;
}
