import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { type Call, compareCalls } from "../../lib/calls/call.ts";
import { shellInvocations } from "../../lib/calls/invocation.ts";
import { canonicalJson, type Json } from "../../lib/calls/json.ts";
import type { Bundle } from "../../lib/runtime/bundle.ts";
import { decide } from "../../lib/runtime/decide.ts";
import type { ArgvCall, JsonCall } from "../../lib/runtime/decision.ts";
import { bundleFrom, readSessions, revealedContracts } from "./learn.ts";
import { type Driver, openDriver, type Subject } from "./subjects.ts";

type Sent = ArgvCall | JsonCall;

/** `wrong`: rewritten, and it succeeded with another result than the right call's. */
export type Fate = "absorbed" | "left" | "wrong" | "working" | "changed";

export interface Replayed {
  fate: Fate;
  call: Sent;
  ran: Sent;
  right?: Sent | null;
}

const labelSchema = z.object({
  id: z.string(),
  right: z.union([z.null(), z.string(), z.object({ tool: z.string(), input: z.json() })]),
});

const argvOf = (line: string): ArgvCall => ({ argv: shellInvocations(line)[0]?.argv ?? [] });

function rightCallsOf({ name, rightCalls }: Subject): Map<string | null, Sent | null> {
  const lines = readFileSync(rightCalls, "utf8").trim().split("\n");
  return new Map(
    lines.map((line): [string, Sent | null] => {
      const { id, right } = labelSchema.parse(JSON.parse(line));
      if (typeof right === "string") return [id, argvOf(right)];
      return [id, right && { tool: `${name}/${right.tool}`, input: right.input as Json }];
    }),
  );
}

const sent = ({ commands: [line], server, name, input }: Call): Sent =>
  line === undefined ? { tool: `${server}/${name}`, input } : argvOf(line);

/** Replays one run, and at each mistake gives the rewritten call and the right one the same stored data. */
async function replayRun(
  calls: Call[],
  bundle: Bundle,
  rightCalls: Map<string | null, Sent | null>,
  driver: Driver,
): Promise<Replayed[]> {
  const replayed: Replayed[] = [];
  const earlier: Sent[] = [];
  const fateOf = async (ran: Sent, right: Sent | null): Promise<Fate> => {
    if (canonicalJson(ran) === canonicalJson(right)) return "absorbed";
    let state: string | null = null;
    for (const call of earlier) ({ state } = await driver.run(call, state));
    const got = await driver.run(ran, state);
    if (right && canonicalJson(got) === canonicalJson(await driver.run(right, state))) return "absorbed";
    return got.worked ? "wrong" : "left";
  };
  for (const logged of calls.toSorted(compareCalls)) {
    const call = sent(logged);
    const decision = decide(bundle, call);
    const ran = "argv" in decision ? { argv: decision.argv } : { tool: decision.tool, input: decision.input };
    const right = rightCalls.get(logged.id);
    if (right !== undefined) {
      replayed.push({
        call,
        ran,
        right,
        fate: decision.outcome === "rewrite" ? await fateOf(ran, right) : "left",
      });
    } else if (logged.status === "ok") {
      replayed.push({ call, ran, fate: decision.outcome === "pass" ? "working" : "changed" });
      earlier.push(call);
    }
  }
  return replayed;
}

/** Every run is scored under rules that did not learn from it: from no run, and from the other half of them. */
export async function replaySubject(subject: Subject): Promise<Record<string, Replayed[]>> {
  const runs = await readSessions([subject.calls]);
  const rightCalls = rightCallsOf(subject);
  const folder = mkdtempSync(join(tmpdir(), "sancho-bench-"));
  const driver = await openDriver(subject, folder);
  const probed = new Map([[subject.name, driver.contract]]);
  const score = async (unseen: Call[][], bundle: Bundle): Promise<Replayed[]> => {
    const all: Replayed[] = [];
    for (const run of unseen) all.push(...(await replayRun(run, bundle, rightCalls, driver)));
    return all;
  };
  const [first, second] = [runs.slice(0, runs.length / 2), runs.slice(runs.length / 2)];
  const crosswise = async (learn: (seen: Call[][]) => Bundle): Promise<Replayed[]> => [
    ...(await score(first, learn(second))),
    ...(await score(second, learn(first))),
  ];
  try {
    return {
      "the contract alone": await score(runs, bundleFrom([], probed)),
      [`the contract and ${first.length} runs`]: await crosswise((seen) => bundleFrom(seen, probed)),
      [`${first.length} runs alone`]: await crosswise((seen) => bundleFrom(seen, revealedContracts(seen))),
    };
  } finally {
    await driver.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
