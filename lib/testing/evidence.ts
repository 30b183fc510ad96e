import { diagnoseSession } from "../diagnose/session.ts";
import { appraise, assessmentOf } from "../rules/assess.ts";
import { gatherEvidence } from "./gather.ts";

/** A step is a shell line or `{name, input}`; as `[step, output]`, it failed with that output. */
export function callOf(step, session = "s", position = 0, rest = {}) {
  const [what, error] = Array.isArray(step) ? step : [step];
  const shell = typeof what === "string";
  const output = error ?? "done";
  return {
    ...{ key: `${session}-${position}`, id: null, session, agent: null, position, batch: null, time: null },
    ...{ harness: "agent", harnessVersion: null, model: null, project: null },
    ...{ server: shell ? null : "server", name: shell ? "Bash" : what.name },
    ...{ commands: shell ? [what] : [], input: shell ? null : what.input },
    ...{ status: error ? "failed" : "ok", exitCode: shell ? Number(Boolean(error)) * 2 : null },
    ...{ output, outputSize: output.length, durationMs: null, tokens: null, release: null, decision: null },
    ...rest,
  };
}

/** Diagnoses sessions, each a list of steps, and gathers what they show of one tool. */
export function evidenceFrom(tool, sessions, contract) {
  const contractOf = (name) => (name === tool ? contract : undefined);
  const diagnosed = sessions.map((steps, at) => {
    const calls = steps.map((step, position) => callOf(step, `s${at}`, position));
    return { calls, diagnoses: diagnoseSession(calls, { contractOf }) };
  });
  return gatherEvidence(diagnosed, contractOf).find((evidence) => evidence.tool === tool);
}

const flag = (name, rest = {}) => ({ name, type: "string", ...rest });
const state = flag("--state", { values: ["open", "started", "completed"] });
const id = { name: "id", position: 0, required: true };
const leaf = (path, ...params) => ({ path, complete: true, params });

/** A small ticket program. */
export const deskContract = {
  form: "argv",
  commands: [
    { path: "", subcommandsComplete: true },
    { path: "ticket", subcommandsComplete: true },
    leaf(
      "ticket list",
      state,
      flag("--sort", { values: ["openedAt", "closedAt"] }),
      flag("--level", { type: "integer", values: [1, 2, 3, 4] }),
      flag("--limit", { type: "integer" }),
      flag("--where"),
      flag("--output", { values: ["text", "json"] }),
    ),
    leaf("ticket update", id, state, flag("--points", { type: "integer" })),
    leaf("ticket archive", id),
    { path: "job", subcommandsComplete: true },
    leaf("job list", flag("--status"), flag("--state", { values: ["done", "queued"] })),
  ],
};

export const assessRule = (rule, evidence, approved) => assessmentOf(appraise(rule, evidence, approved));
