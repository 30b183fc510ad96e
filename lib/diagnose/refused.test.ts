import { expect, test } from "vitest";
import { shellInvocations } from "../calls/invocation.ts";
import { findViolations } from "../runtime/violations.ts";
import { diagnose, shell } from "../testing/diagnosis.ts";
import { deskContract as contract } from "../testing/evidence.ts";
import { patternKey } from "./fingerprint.ts";

const patterns = (call) =>
  diagnose([call], { contractOf: () => contract })[0].mistakes.map(({ fingerprint }) =>
    patternKey(fingerprint),
  );

test.for([
  ["ticket lsit", "unknown command 'lsit'"],
  ["ticket list --max 5", "unknown option '--max'"],
  ["ticket list --state shut", "invalid value 'shut' for '--state'"],
  ["ticket list --limit many", "argument --limit: invalid int value: 'many'"],
  ["ticket list --level high", "argument --level: invalid int value: 'high'"],
  ["ticket list --limit", "option '--limit <n>' argument missing"],
  ["ticket list extra", "unexpected argument 'extra' found"],
  ["ticket archive", "the following arguments are required: id"],
])("a strict refusal of %s falls into the pattern of the tool's own error", ([words, error]) => {
  const line = `desk ${words}`;
  const refused = { at: 0, contract, violations: findViolations(shellInvocations(line)[0], contract) };
  const own = patterns(shell(line, `error: ${error}`));
  expect(own).toHaveLength(1);
  expect(patterns({ ...shell(line, "", 1), refused })).toEqual(own);
});
