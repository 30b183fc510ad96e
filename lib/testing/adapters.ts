// Each adapter as a function from calls to what became of them: `{outcome, call, rules}`, seen from the outside.
import * as z from "zod";
import { answerHook } from "../adapters/hooks/answer.ts";
import { decide, readBundle } from "../adapters/library/index.ts";
import { programName } from "../calls/quote.ts";
import { sancho, tempDir } from "./cli.ts";
import { bundleFile, ECHO_SERVER, program, spooled } from "./enforce.ts";

const rulesOf = ({ steps }) =>
  [...new Set(steps.flatMap(({ rule, observed }) => (rule && !observed ? [rule] : [])))].sort();
const callOf = ({ argv, line, tool, input }) =>
  argv ? { argv } : line === undefined ? { tool, input } : { line };
const seen = (record, call) => ({
  outcome: record?.outcome ?? "pass",
  call: call && callOf(call),
  rules: record ? rulesOf(record) : [],
});
const splitTool = (tool) => /^([^/]*)\/(.*)$/s.exec(tool).slice(1);

export function throughLibrary(bundle, call, environment) {
  const decision = decide(readBundle(bundle), call, environment);
  return seen(decision, decision.outcome === "reject" ? null : decision);
}

/** PATH holds only stand-ins for the programs named, which print their arguments. */
export async function throughWrapper(bundle, { argv }, programs, project) {
  const [folder, home] = [tempDir(), tempDir()];
  for (const name of programs) program(folder, programName(name), `printf '%s\\0' ${programName(name)} "$@"`);
  const env = { PATH: folder, SANCHO_HOME: home, SANCHO_PROJECT: project };
  const { code, stdout } = await sancho(["exec", "--bundle", bundleFile(bundle), "--", ...argv], { env });
  return seen((await spooled(home))[0], code === 0 ? { argv: stdout.split("\0").slice(0, -1) } : null);
}

/** The calls must all be to one server. */
export async function throughProxy(bundle, calls) {
  const [home, [server]] = [tempDir(), splitTool(calls[0].tool)];
  const requests = calls.map(({ tool, input }, id) => ({
    jsonrpc: "2.0",
    id,
    method: "tools/call",
    params: { name: splitTool(tool)[1], arguments: input },
  }));
  const { stdout } = await sancho(
    ["mcp", "--bundle", bundleFile(bundle), "--tool", server, "--", ...ECHO_SERVER],
    {
      env: { SANCHO_HOME: home },
      input: requests.map((request) => JSON.stringify(request)).join("\n"),
    },
  );
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const records = new Map((await spooled(home)).map((record) => [JSON.stringify(record.call), record]));
  return calls.map((call, id) => {
    const { isError, content } = answers.find((answer) => answer.id === id).result;
    const params = isError ? null : JSON.parse(content[0].text).params;
    return seen(
      records.get(JSON.stringify(z.json().parse(callOf(call)))),
      params && { tool: `${server}/${params.name}`, input: params.arguments },
    );
  });
}

/** A hook that cannot apply a rewrite refuses with it, which counts here as the rewrite. */
export async function throughHook(bundle, { line, tool, input }, cwd) {
  const home = tempDir();
  const called = tool
    ? { tool_name: `mcp__${splitTool(tool).join("__")}`, tool_input: input }
    : { tool_name: "Bash", tool_input: { command: line } };
  const payload = { hook_event_name: "PreToolUse", cwd, ...called };
  const reply = (await answerHook({ harness: "claude-code", bundle, home }, payload))?.hookSpecificOutput;
  const [record] = await spooled(home);
  const corrected = /Call this instead:\n(\S+) (.*)\n/.exec(reply?.permissionDecisionReason);
  if (corrected)
    return { ...seen(record, { tool: corrected[1], input: JSON.parse(corrected[2]) }), outcome: "rewrite" };
  const given = reply?.updatedInput ?? called.tool_input;
  return seen(
    record,
    reply?.permissionDecision ? null : tool ? { tool, input: given } : { line: given.command },
  );
}
