import fc from "fast-check";
import { expect, test } from "vitest";
import { readOwnCalls } from "../logs/own-calls.ts";
import { session } from "../testing/desk-log.ts";
import { longSession } from "../testing/long-sessions.ts";
import { diagnoseTail } from "./session.ts";

/** Subagents take turns in stretches, and may come back. */
const turns = fc.array(fc.constantFrom(null, null, null, "scout", "fixer"), { minLength: 12, maxLength: 12 });

test("a session's tail, however it goes on, is diagnosed as it would be in the whole", () => {
  let checked = 0;
  const property = fc.property(longSession, turns, fc.nat(), (records, agents, pick) => {
    const calls = readOwnCalls(session("long", "2026-03-02", records), {}).calls.map((call, at) => ({
      ...call,
      agent: agents[Math.floor(at / 70)] ?? null,
    }));
    const whole = diagnoseTail(calls).diagnoses;
    const known = 250 + (pick % (calls.length - 250));
    // The last calls had no results yet.
    const sofar = calls
      .slice(0, known)
      .map((call, at) => (at < known - 50 ? call : { ...call, status: "unknown", output: "" }));
    const { diagnoses, cuts } = diagnoseTail(sofar);
    for (const { at, sealed, open, memory } of [...cuts].slice(0, 3)) {
      if (calls.slice(at + sealed).some(({ agent }) => open.includes(agent))) continue;
      const tail = diagnoseTail(calls.slice(at), undefined, JSON.parse(JSON.stringify(memory))).diagnoses;
      expect(JSON.stringify([...diagnoses.slice(0, at), ...tail], null, 1)).toBe(
        JSON.stringify(whole, null, 1),
      );
      checked++;
    }
  });
  const seed = Number(process.env.SANCHO_TEST_SEED ?? 1);
  fc.assert(property, { seed, numRuns: process.env.SANCHO_TEST_SLOW ? 150 : 8, endOnFailure: true });
  expect(checked).toBeGreaterThan(0);
}, 900_000);
