import type { Bundle } from "../../runtime/bundle.ts";
import type { Environment, RuntimeCall } from "../../runtime/decision.ts";
import type { Followed } from "../delivery/follow.ts";
import type { Recorder } from "../recorder.ts";
import type { Ruling } from "../ruling.ts";

/** What the guards of one loaded bundle share. */
export interface GuardContext {
  bundle(): Bundle | null;
  inTurn: Followed["inTurn"];
  environment: Environment;
  record: Recorder;
  rule<C extends RuntimeCall>(call: C): Ruling<C> | null;
}

/** Lets the GraphQL entry work with a guard, without making this part of the public type. */
export const contexts = new WeakMap<object, GuardContext>();
