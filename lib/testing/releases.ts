import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { joinWords } from "../calls/quote.ts";
import { randomId } from "../digest.ts";
import { decide } from "../runtime/decide.ts";
import { noteLine } from "../runtime/note.ts";
import { bundleOf, requireRelease } from "../services/releases/stored.ts";

export const STATUS_ALIAS = { type: "alias", of: "param", tool: "desk", from: "--status", to: "--state" };
export const LONG_AGO = Date.parse("2024-03-04T10:00:00Z");

/** A strict little program: it takes the flags given, and no others. */
function desk(argv, flags = ["--state", "--limit"]) {
  const stray = argv.find((word) => word.startsWith("--") && !flags.includes(word));
  return stray ? { exitCode: 2, output: `error: unknown option '${stray}'\n` } : { exitCode: 0, output: "" };
}

/** A line of a log, run without any runtime. */
export function logged(command, time, more = {}) {
  const at = time === null ? null : new Date(time).toISOString();
  return { session: "s1", id: randomId("c"), time: at, command, ...desk(command.split(" ")), ...more };
}

/** What a wrapper would record of the command under a release, and what a transcript would then show. */
export async function wrapped(sancho, release, command, { time = Date.now(), flags, ...more } = {}) {
  const bundle = bundleOf(await requireRelease(sancho.db, release));
  const argv = command.split(" ");
  const verdict = decide(bundle, { argv });
  const { outcome, steps, message } = verdict;
  const id = randomId("x");
  const ran = outcome === "reject" ? { exitCode: 1, output: "" } : desk(verdict.argv, flags);
  const decision = {
    id,
    time: new Date(time).toISOString(),
    catalog: bundle.catalog,
    release,
    adapter: "wrapper",
    runtime: "laptop",
    call: { argv },
    outcome,
    steps,
    ...(outcome === "rewrite" && { rewritten: { argv: verdict.argv } }),
    ...(outcome === "reject" ? { message } : { result: { status: ran.exitCode ? "failed" : "ok", ...ran } }),
    ...more,
  };
  const output = [noteLine(verdict, id), ran.output].filter(Boolean).join("\n");
  return { decision, line: logged(joinWords(argv), time - 300, { session: "transcript", ...ran, output }) };
}

export async function runUnder(sancho, release, commands, options = {}) {
  const start = Date.now();
  const decisions = [];
  for (const [index, command] of commands.entries())
    decisions.push(
      (await wrapped(sancho, release, command, { time: start + index, session: "run", ...options })).decision,
    );
  return sancho.api("POST /decisions", { decisions });
}

export async function release(sancho, ...rules) {
  const ids = [];
  for (const rule of rules) ids.push((await sancho.api("POST /rules", { rule })).id);
  await sancho.api("POST /rules/approve", { ids });
  await sancho.api("POST /releases");
  return ids;
}

/** One `--status` mistake with its fix, and release 1, which absorbs it. */
export async function firstRelease(sancho, ...more) {
  await sancho.send([
    logged("desk list --status open", LONG_AGO),
    logged("desk list --state open", LONG_AGO + 5000),
  ]);
  return release(sancho, STATUS_ALIAS, ...more);
}

export const patternOf = async (sancho, token) =>
  (await sancho.catalog()).find((pattern) => pattern.token === token);

/** A local server that lasts as long as the test, and keeps what it was sent. */
export async function mockServer(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    answer(response, requests.length);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
