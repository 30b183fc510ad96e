import type { JsonObject } from "../../calls/json.ts";
import { rulesOfServer } from "../bundle-tools.ts";
import type { Source } from "../delivery/source.ts";
import { stringifyLike } from "../numbers.ts";
import { proxyContext } from "../proxy-context.ts";
import { type Destination, flushDecisions } from "../recorder.ts";
import type { Ending } from "../wrapper/signals.ts";
import { eachMessage, readLines } from "./lines.ts";
import { createRelay } from "./relay.ts";
import type { Upstream } from "./upstream.ts";

export interface ProxyOptions {
  source: Source | null;
  destination: Destination;
  server: string;
  widen: boolean;
  connect(receive: (line: string) => void): Promise<Upstream> | Upstream;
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
  const { bundle, environment, inTurn, rule } = await proxyContext(source, server, destination);
  const write = (line: string): void => void process.stdout.write(`${line}\n`);
  const relay = createRelay<string>({
    server,
    rule,
    rules: () => rulesOfServer(bundle(), server, environment),
    widen,
    overWire: true,
    toServer: (message, line, changed) => upstream.send(written(message, line, changed)),
    toClient: (message, line, changed) => write(written(message, line, changed)),
  });

  const upstream: Upstream = await connect((line) => eachMessage(line, relay.fromServer, write));
  process.stdout.on("error", upstream.end);
  readLines(
    process.stdin,
    (line) => void inTurn(() => eachMessage(line, relay.fromClient, upstream.send)),
    // A server that never answers must still learn that its client has gone.
    () =>
      void Promise.race([inTurn(relay.settled), new Promise((resolve) => setTimeout(resolve, 10_000))]).then(
        upstream.end,
      ),
  );
  const ending = await upstream.ended;
  relay.abandon();
  await new Promise((resolve) => setImmediate(() => process.stdout.write("", resolve)));
  flushDecisions();
  return ending;
}
