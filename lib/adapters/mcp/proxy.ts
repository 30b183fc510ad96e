import { isObject, type JsonObject, parseJson } from "../../calls/json.ts";
import { rulesOfServer } from "../bundle-tools.ts";
import { followBundle } from "../delivery/follow.ts";
import type { Source } from "../delivery/source.ts";
import { localEnvironment } from "../environment.ts";
import { JUDGE } from "../judge.ts";
import { stringifyLike } from "../numbers.ts";
import { batchingRecorder, type Destination, flushDecisions } from "../recorder.ts";
import { Ruling } from "../ruling.ts";
import { warn } from "../stderr.ts";
import type { Ending } from "../wrapper/signals.ts";
import { readLines } from "./lines.ts";
import { createRelay } from "./relay.ts";
import type { Upstream } from "./upstream.ts";

export interface ProxyOptions {
  source: Source | null;
  destination: Destination;
  server: string;
  widen: boolean;
  connect(receive: (line: string) => void): Promise<Upstream> | Upstream;
}

/** Hands over each message of a line. Old revisions allow batches, which must not get a call past the rules. */
function eachMessage(
  line: string,
  take: (message: JsonObject, line: string) => void,
  other: (line: string) => void,
): void {
  const parsed = parseJson(line);
  if (isObject(parsed)) take(parsed, line);
  else if (!Array.isArray(parsed) || parsed.length === 0) other(line);
  else for (const item of parsed) eachMessage(stringifyLike(line, item), take, other);
}

const written = (message: JsonObject, line: string | undefined, changed: boolean): string =>
  changed || line === undefined ? stringifyLike(line ?? "", message) : line;

/** Serves MCP on stdin and stdout until the server ends. */
export async function runProxy({
  source,
  destination,
  server,
  widen,
  connect,
}: ProxyOptions): Promise<Ending> {
  const bundle = source ? await followBundle(source, warn) : { current: () => null };
  const environment = localEnvironment();
  const record = batchingRecorder(destination);
  const write = (line: string): void => void process.stdout.write(`${line}\n`);
  const relay = createRelay<string>({
    server,
    rule: (call) =>
      Ruling.always(call, JUDGE, { bundle: bundle.current(), adapter: "proxy", environment, record }),
    widenBy: widen ? () => rulesOfServer(bundle.current(), server, environment) ?? [] : undefined,
    freshIds: true,
    toServer: (message, line, changed) => upstream.send(written(message, line, changed)),
    toClient: (message, line, changed) => write(written(message, line, changed)),
  });
  if (bundle.current() && !rulesOfServer(bundle.current(), server, environment)) {
    warn(`The bundle has no tool called ${server}, so its calls are only recorded.`);
  }

  const upstream: Upstream = await connect((line) => eachMessage(line, relay.fromServer, write));
  process.stdout.on("error", upstream.end);
  readLines(
    process.stdin,
    (line) => eachMessage(line, relay.fromClient, upstream.send),
    // A server that never answers must still learn that its client has gone.
    () =>
      void Promise.race([relay.settled(), new Promise((resolve) => setTimeout(resolve, 10_000))]).then(
        upstream.end,
      ),
  );
  const ending = await upstream.ended;
  relay.abandon();
  await new Promise((resolve) => setImmediate(() => process.stdout.write("", resolve)));
  flushDecisions();
  return ending;
}
