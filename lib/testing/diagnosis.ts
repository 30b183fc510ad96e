import { diagnoseSession } from "../diagnose/session.ts";

const blank = {
  ...{ session: "s", agent: null, batch: null, time: null, harness: "agent", harnessVersion: null },
  ...{ model: null, project: null, server: null, commands: [], input: null, exitCode: null },
  ...{ durationMs: null, tokens: null, release: null, decision: null },
};

/** A shell call, which failed if it printed anything, unless `exitCode` says otherwise. */
export function shell(line, output = "", exitCode = output ? 2 : 0) {
  return { name: "Bash", commands: [line], output, exitCode, status: exitCode === 0 ? "ok" : "failed" };
}

export function json(name, input, output = "", status = output ? "failed" : "ok") {
  return { server: "server", name, input, output, status };
}

/** Diagnoses calls as one session. Their keys are c0, c1 and so on. */
export function diagnose(calls, knowledge = undefined) {
  const whole = calls.map((call, position) => {
    const key = `c${position}`;
    return { ...blank, key, id: key, position, outputSize: call.output.length, ...call };
  });
  return diagnoseSession(whole, knowledge);
}

/** A call's mistakes as `kind token param`, joined by commas. */
export function verdict(call, knowledge = undefined) {
  const words = ({ kind, token, param }) => [kind, token, param === token ? null : param].filter(Boolean);
  return diagnose([call], knowledge)[0]
    .mistakes.map((mistake) => words(mistake).join(" "))
    .join(", ");
}
