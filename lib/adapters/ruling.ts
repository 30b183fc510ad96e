import { messageOf } from "../errors.ts";
import { BUNDLE_FORMAT, type Bundle } from "../runtime/bundle.ts";
import {
  type ArgvCall,
  bareCall,
  type Decision,
  type Environment,
  type JsonCall,
  type RuntimeCall,
  type Step,
} from "../runtime/decision.ts";
import { execute, type Hint, mayFollowUp, trimsFor } from "../runtime/execute.ts";
import { hiddenErrors } from "../runtime/hidden-errors.ts";
import { noteLine } from "../runtime/note.ts";
import { type Adapter, type DecisionRecord, decisionTag } from "../runtime/record.ts";
import type { Draft, Recorder } from "./recorder.ts";
import { warn } from "./stderr.ts";

export type Result = NonNullable<DecisionRecord["result"]>;

/** The runtime's functions for the forms of call that an adapter meets, so that it loads no others. */
export interface Judge<C extends RuntimeCall> {
  knows(bundle: Bundle, call: C, environment: Environment): boolean;
  decide(bundle: Bundle, call: C, environment: Environment): Decision<C>;
  hints(bundle: Bundle, call: C, output: string, environment: Environment): Hint[];
}

export interface Setting {
  bundle: Bundle | null;
  adapter: Adapter;
  environment: Environment;
  origin?: Pick<DecisionRecord, "harness" | "session" | "callId">;
  record: Recorder;
}

export interface Work<R> {
  attempt(): Promise<R>;
  resultOf(attempt: R): Result;
  canRepeat?(): boolean;
  /** Told before each wait. */
  announce?(line: string): void;
}

/** No release handled such a call, so its mistakes belong to Layer 1. */
const NO_RULES: Bundle = { format: BUNDLE_FORMAT, catalog: "", release: 0, tools: [], rules: [] };

/** Not from node:crypto, which is slow to load; an id need only be unique. */
const randomPart = (): string =>
  Math.floor(Math.random() * 2 ** 30)
    .toString(36)
    .padStart(6, "0");

/** One call on its way through an adapter: its decision, what the caller is told, and its record. */
export class Ruling<C extends RuntimeCall> {
  readonly decision: Decision<C>;
  private madeId: string | undefined;
  private madeNote: string | null = null;
  private readonly time = Date.now();
  /** Retries and trims. */
  private readonly later: Step[] = [];

  private constructor(
    private readonly bundle: Bundle,
    private readonly call: C,
    private readonly judge: Judge<C>,
    private readonly setting: Setting,
  ) {
    this.decision = judge.decide(bundle, call, setting.environment);
  }

  /** Null where there is no bundle, or it does not know the tool: the call is then none of Sancho's business. */
  static open<C extends RuntimeCall>(call: C, judge: NoInfer<Judge<C>>, setting: Setting): Ruling<C> | null {
    const { bundle, environment } = setting;
    try {
      return bundle && judge.knows(bundle, call, environment)
        ? new Ruling(bundle, call, judge, setting)
        : null;
    } catch (error) {
      // Whatever is wrong with a bundle, or with Sancho, must not break the tool.
      warn(`The bundle could not be applied (${messageOf(error)}); the call passes through unchecked.`);
      return null;
    }
  }

  /** For an adapter that was put before one tool on purpose: a call that no rule knows is still recorded. */
  static always<C extends RuntimeCall>(call: C, judge: NoInfer<Judge<C>>, setting: Setting): Ruling<C> {
    return Ruling.open(call, judge, setting) ?? new Ruling(NO_RULES, call, judge, setting);
  }

  /** The line that says what was assumed, or why the call is refused. */
  get note(): string | null {
    this.madeNote ??= noteLine(this.decision, this.id);
    return this.madeNote;
  }

  mayFollowUp(this: Ruling<ArgvCall> | Ruling<JsonCall>): { hint: boolean; retry: boolean } {
    return mayFollowUp(this.bundle, this.decision, this.setting.environment);
  }

  /** Trims a result with `trim`, which is given the paths and tells which of them it dropped. Null for no change. */
  trim<R extends { dropped: string[] }>(
    this: Ruling<JsonCall>,
    trim: (paths: string[]) => R | null,
  ): R | null {
    const rules = trimsFor(this.bundle, this.decision, this.setting.environment);
    const paths = rules.flatMap((rule) => (rule.observe ? [] : rule.paths));
    const trimmed = paths.length > 0 ? trim([...new Set(paths)]) : null;
    for (const { id, observe, paths: own } of rules) {
      const dropped = (observe ? trim(own) : trimmed)?.dropped.filter((path) => own.includes(path)) ?? [];
      const note = `trimmed ${dropped.join(", ")}`;
      if (dropped.length > 0)
        this.later.push({ layer: "execute", rule: id, note, ...(observe && { observed: true }) });
    }
    return trimmed;
  }

  /** Makes the call, and again for as long as a retry rule says. */
  async run<R>(
    this: Ruling<ArgvCall> | Ruling<JsonCall>,
    work: Work<R>,
  ): Promise<{ last: R; result: Result }> {
    let last = await work.attempt();
    let result = work.resultOf(last);
    if (result.status !== "failed") return { last, result };
    const run = async (
      _: unknown,
      attempt: number,
    ): Promise<{ failed: boolean; output: string; final: boolean }> => {
      if (attempt > 1) {
        last = await work.attempt();
        result = work.resultOf(last);
      }
      return {
        failed: result.status === "failed",
        output: result.output ?? "",
        final: work.canRepeat?.() === false,
      };
    };
    const sleep = (milliseconds: number): Promise<void> => {
      work.announce?.(`sancho: trying again in ${milliseconds} ms ${this.tag}`);
      return new Promise((resolve) => setTimeout(resolve, milliseconds));
    };
    const io = { run, sleep, random: Math.random, now: Date.now };
    const { decision } = await execute<ArgvCall | JsonCall, Awaited<ReturnType<typeof run>>>(
      this.bundle,
      this.decision,
      io,
      this.setting.environment,
    );
    const hinting = new Set(this.bundle.rules.flatMap(({ id, type }) => (type === "retry" ? [] : [id])));
    // Hints are added on closing, where calls that are not run from here get theirs too.
    this.later.push(
      ...decision.steps.filter((step) => step.layer === "execute" && !hinting.has(step.rule ?? "")),
    );
    return { last, result };
  }

  /** Records the decision. For a failed call it returns the hints, or just the tag that joins a transcript to it. */
  close(result?: Result): string | null {
    const hints = this.hintsFor(result);
    this.record({ result: result && { durationMs: Date.now() - this.time, ...result } }, hints);
    if (result?.status !== "failed" || this.bundle === NO_RULES) return null;
    // A wrapped program's stderr stays its own: a transcript is joined to that call by its words and time.
    const tagged = !this.note && this.setting.adapter !== "wrapper";
    return this.advice(hints) ?? (tagged ? `sancho: ${this.tag}` : null);
  }

  /** For a call that was recorded before it ran: it is recorded again only if a hint answers its failure. */
  advise(failed: boolean, output: string): string | null {
    const { call } = this;
    const result: Result = { status: failed ? "failed" : "ok", output };
    const hidden = !failed && "line" in call && hiddenErrors(call.line, output);
    const hints = this.hintsFor(hidden ? { status: "failed", output: hidden } : result);
    if (hints.length > 0)
      this.record({ outcome: "pass", rewritten: undefined, message: undefined, result }, hints, []);
    return this.advice(hints);
  }

  /** Where a rewrite cannot be applied. The agent still pays for a second call, so it is recorded as a rejection. */
  refuseWith(corrected: string): string {
    const reason = ["Not run as written", this.decision.notes.join("; ")].filter(Boolean).join(": ");
    const message = `${reason}. Call this instead:\n${corrected}`;
    this.record({ outcome: "reject", rewritten: undefined, message }, []);
    return `sancho: ${message}\n${this.tag}`;
  }

  private get id(): string {
    this.madeId ??= randomPart() + randomPart();
    return this.madeId;
  }

  private get tag(): string {
    return decisionTag(this.bundle.release, this.id);
  }

  private hintsFor(result: Result | undefined): Hint[] {
    if (result?.status !== "failed") return [];
    return this.judge.hints(this.bundle, this.decision, result.output ?? "", this.setting.environment);
  }

  private advice(hints: Hint[]): string | null {
    const given = new Set(hints.flatMap(({ advice, observed }) => (observed ? [] : [advice])));
    return given.size > 0 ? `sancho: hint: ${[...given].join(" ")} ${this.tag}` : null;
  }

  private record(...parts: Parameters<Ruling<C>["draft"]>): void {
    this.setting.record(this.draft(...parts));
  }

  /** What would be recorded now. */
  draft(
    fields: Partial<Omit<DecisionRecord, "time">> = {},
    hints: Hint[] = [],
    steps = this.decision.steps,
  ): Draft {
    const { adapter, environment, origin } = this.setting;
    const { outcome, message } = this.decision;
    const hinted = hints.map(
      ({ rule, advice, observed }): Step => ({
        layer: "execute",
        rule,
        note: advice,
        ...(observed && { observed }),
      }),
    );
    return {
      id: this.id,
      time: this.time,
      catalog: this.bundle.catalog,
      release: this.bundle.release,
      adapter,
      ...origin,
      project: environment.project,
      call: bareCall(this.call),
      rewritten: outcome === "rewrite" ? bareCall(this.decision) : undefined,
      outcome,
      steps: [...steps, ...this.later, ...hinted],
      message: message ?? undefined,
      ...fields,
    };
  }
}
