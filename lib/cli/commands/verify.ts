import { verifyCases } from "../../exports/cases.ts";
import { readBundle } from "../../runtime/schema.ts";
import { plain, printResult, readText } from "../output.ts";

export async function verifyCommand(
  cases: string,
  { bundle, json }: { bundle: string; json?: boolean },
): Promise<void> {
  const result = verifyCases(readBundle(readText(bundle)), readText(cases));
  const { passed, failures } = result;
  await printResult(json, result, () =>
    [...failures.map(({ message }) => plain(message)), `${passed} passed, ${failures.length} failed`].join(
      "\n",
    ),
  );
  if (failures.length > 0) process.exitCode = 1;
}
