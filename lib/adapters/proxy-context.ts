import type { RuntimeCall } from "../runtime/decision.ts";
import { rulesOfServer } from "./bundle-tools.ts";
import { AT_ONCE, followBundle } from "./delivery/follow.ts";
import type { Source } from "./delivery/source.ts";
import { localEnvironment } from "./environment.ts";
import { JUDGE } from "./judge.ts";
import type { GuardContext } from "./library/context.ts";
import { batchingRecorder, type Destination } from "./recorder.ts";
import { Ruling } from "./ruling.ts";
import { warn } from "./stderr.ts";

/** A proxy stands before one server on purpose, so it rules on every call, with a bundle or without. */
export interface ProxyContext extends GuardContext {
  rule<C extends RuntimeCall>(call: C): Ruling<C>;
}

export async function proxyContext(
  source: Source | null,
  server: string,
  destination: Destination,
): Promise<ProxyContext> {
  const { current: bundle, inTurn } = source
    ? await followBundle(source, warn)
    : { current: () => null, inTurn: AT_ONCE };
  const environment = localEnvironment();
  const record = batchingRecorder(destination);
  if (bundle() && !rulesOfServer(bundle(), server, environment))
    warn(`The bundle has no tool called ${server}, so its calls are only recorded.`);
  return {
    bundle,
    inTurn,
    environment,
    record,
    rule: (call) => Ruling.always(call, JUDGE, { bundle: bundle(), adapter: "proxy", environment, record }),
  };
}
