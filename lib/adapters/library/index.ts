import { messageOf } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { decide as decideCall } from "../../runtime/decide.ts";
import type { Decision, Environment, RuntimeCall } from "../../runtime/decision.ts";
import { readBundle as readAnyBundle } from "../../runtime/schema.ts";
import { AT_ONCE, type Followed, followBundle } from "../delivery/follow.ts";
import { passingWarnings, skippedWarnings } from "../delivery/load.ts";
import { bundleSource } from "../delivery/source.ts";
import { localEnvironment } from "../environment.ts";
import { JUDGE } from "../judge.ts";
import { batchingRecorder, flushDecisions } from "../recorder.ts";
import { Ruling } from "../ruling.ts";
import { warn } from "../stderr.ts";
import { contexts, type GuardContext } from "./context.ts";
import { guardArgv } from "./guard-argv.ts";
import { guardExpress } from "./guard-express.ts";
import { guardHandler } from "./guard-handler.ts";
import { guardMcp } from "./guard-mcp.ts";
import { locateFile } from "./locate.ts";
import type { Guard, GuardOptions } from "./types.ts";

export type { Json } from "../../calls/json.ts";
export type { ArgvCall, JsonCall, Outcome, ShellCall, Step } from "../../runtime/decision.ts";
export type { Rule } from "../../runtime/rule.ts";
export type { Bundle, Decision, Environment, Guard, GuardOptions, RuntimeCall };

/** Decides one call. Pure and synchronous: it runs, prints and records nothing. */
export function decide<C extends RuntimeCall>(
  bundle: Bundle,
  call: C,
  environment?: Environment,
): Decision<C> {
  return decideCall(bundle, call, environment);
}

/** Checks a bundle's text or parsed JSON, and throws if it is none. Rules that are not understood go to `skipped`. */
export function readBundle(source: unknown): Bundle {
  return readAnyBundle(source);
}

async function follow(
  from: string | URL | object,
  { key: named, onWarning = warn }: GuardOptions,
): Promise<Followed> {
  const key = named && locateFile(named);
  if (typeof from === "string") return followBundle(bundleSource(locateFile(from), key), onWarning);
  if (from instanceof URL) {
    const location =
      from.protocol === "file:" ? process.getBuiltinModule("node:url").fileURLToPath(from) : from.href;
    return followBundle(bundleSource(location, key), onWarning);
  }
  let bundle: Bundle | null = null;
  try {
    const pinned = bundleSource("", key).key;
    if (pinned && !(await import("../signature.ts")).verifyBundle(from, pinned))
      throw new Error("The bundle is not signed by the pinned key");
    bundle = readAnyBundle(from);
    for (const warning of skippedWarnings(bundle)) onWarning(warning);
  } catch (error) {
    for (const warning of passingWarnings({ bundle, warnings: [messageOf(error).replace(/\.$/, "")] }))
      onWarning(warning);
  }
  return { current: () => bundle, inTurn: AT_ONCE, stop: () => {} };
}

/**
 * Loads a bundle from a file, a URL or parsed JSON, and keeps it up to date. It never rejects: without a good
 * bundle the guard lets calls through, and says so.
 */
export async function loadGuard(bundle: string | URL | object, options: GuardOptions = {}): Promise<Guard> {
  const followed = await follow(bundle, options);
  const environment = { ...localEnvironment(), ...options.environment };
  const record = options.record === false ? () => {} : batchingRecorder({ home: sanchoHome() });
  const context: GuardContext = {
    bundle: followed.current,
    inTurn: followed.inTurn,
    environment,
    record,
    rule: (call) =>
      Ruling.open(call, JUDGE, { bundle: followed.current(), adapter: "library", environment, record }),
  };
  const guard: Guard = {
    get bundle() {
      return followed.current();
    },
    argv: (tool, args = process.argv.slice(2)) => guardArgv(context, tool, args),
    mcp: (tool, transport, { widen = false } = {}) => guardMcp(context, tool, transport, widen),
    handler(tool, handler, { base = "" } = {}) {
      const guarded = guardHandler(context, tool, handler, base.replace(/\/$/, ""));
      return async (request, ...rest) => followed.inTurn(() => guarded(request, ...rest));
    },
    express(tool) {
      const guarded = guardExpress(context, tool);
      return (request, response, next) =>
        void Promise.resolve(followed.inTurn(() => guarded(request, response, next))).catch(next);
    },
    close() {
      followed.stop();
      flushDecisions();
    },
  };
  contexts.set(guard, context);
  return guard;
}
