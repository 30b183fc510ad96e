import { verifyCases } from "../../exports/cases.ts";
import { readBundle } from "../../runtime/schema.ts";
import { plain, type Result, readText } from "../output.ts";

export async function verifyCommand(cases: string, { bundle }: { bundle: string }): Promise<Result> {
  const result = verifyCases(readBundle(readText(bundle)), readText(cases));
  const { passed, failures } = result;
  if (failures.length > 0) process.exitCode = 1;
  const lines = [
    ...failures.map(({ message }) => plain(message)),
    `${passed} passed, ${failures.length} failed`,
  ];
  return { value: result, text: lines.join("\n") };
}
