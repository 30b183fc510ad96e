import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { readSessions, revealedContracts } from "../../../bench/proposals/learn.ts";
import { fingerprintKey } from "../../diagnose/fingerprint.ts";
import { diagnoseSession } from "../../diagnose/session.ts";
import { packagePath } from "../../package-root.ts";
import { diagnose, json, shell } from "../../testing/diagnosis.ts";
import { ARGV_ERRORS, JSON_ERRORS, UNLISTED_ARGV_ERRORS } from "../../testing/errors.ts";
import { patternIdOf } from "./assign-patterns.ts";

const FIELD = packagePath("lib", "testing", "fixtures", "field", "calls");
const TRACKER = packagePath("examples", "tracker", "calls.jsonl");

const rows = (label, { mistakes }) =>
  mistakes.map(({ fingerprint }) => `${patternIdOf(fingerprint)} ${fingerprintKey(fingerprint)} ${label}\n`);

/** A log's mistakes, without a contract and then with the one that it reveals. */
async function logRows(file) {
  const sessions = await readSessions([file]);
  const contracts = revealedContracts(sessions);
  const under = (knowledge) =>
    sessions.flatMap((calls) =>
      diagnoseSession(calls, knowledge).flatMap((diagnosis) =>
        rows(`${basename(file)} ${calls.find(({ key }) => key === diagnosis.call).id}`, diagnosis),
      ),
    );
  return [...new Set([...under(undefined), ...under({ contractOf: (tool) => contracts.get(tool) })])];
}

// Users' reviews and links hang on these ids. If a line has to change, raise DIAGNOSIS_VERSION, then run `vitest -u`.
test("the fixtures keep their fingerprints and pattern ids", async () => {
  const logs = [TRACKER, ...readdirSync(FIELD).map((name) => join(FIELD, name))];
  const all = [
    ...[...ARGV_ERRORS, ...UNLISTED_ARGV_ERRORS].map(([line, output]) =>
      rows(line, diagnose([shell(line, output)])[0]),
    ),
    ...JSON_ERRORS.map(([input, output]) =>
      rows(JSON.stringify(input), diagnose([json("plant", input, output)])[0]),
    ),
    ...(await Promise.all(logs.map(logRows))),
  ];
  await expect(all.flat().join("")).toMatchFileSnapshot("fixtures/identity.txt");
});
