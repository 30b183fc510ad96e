import type { Call } from "../calls/call.ts";
import { canonicalJson, isObject, type Json, type JsonObject } from "../calls/json.ts";
import { splitToolName } from "../calls/router.ts";
import { keepLatest } from "../memo.ts";
import { Coverage } from "./coverage.ts";
import { CallMaker, countOf, type Draft, type Result } from "./draft.ts";
import type { ToolSchema } from "./events.ts";
import { globalCallKey, localCallKey } from "./key.ts";
import { KeySet } from "./key-set.ts";
import { mergeCalls } from "./merge.ts";
import { createRedactor } from "./redact.ts";
import { objectOf, textOf } from "./values.ts";

interface Reply {
  tokens: number | null;
  calls: number;
}

interface Entry {
  call: Call;
  id: string | null;
  reply: Reply | null;
  shellInput: Json;
}

/** Answered calls are held this long, since a poll, a rewrite or a token count may still amend them. */
export const RECENT_CALLS = 500;
const WAITING_CALLS = 20_000;
const EARLY_RESULTS = 200;

/** Pairs the calls and results that a reader finds, and hands out each call once, in bounded memory. */
export class Ledger {
  readonly coverage = new Coverage();
  private readonly maker: CallMaker;
  private readonly seen = new KeySet();
  private readonly repeats = new Map<string, number>();
  private readonly held = new Map<string, Entry>();
  private readonly unanswered = new Map<string, Entry[]>();
  private readonly early = new Map<string, Result>();
  private readonly replies = new Map<string, Reply>();
  private recent: Entry[] = [];
  private waiting: Entry[] = [];
  private schemas: ToolSchema[] = [];
  private position = 0;

  constructor(terms?: readonly string[]) {
    this.maker = new CallMaker(createRedactor(terms));
  }

  /** Records a call and returns its key. A second sighting of a key can only bring its result. */
  call(draft: Draft, result?: Result | null): string {
    const key = draft.key ?? this.keyOf(draft);
    const entry = this.held.get(key);
    this.coverage.saw(draft.id);
    if (this.seen.add(key)) this.open(this.maker.call(draft, key, this.position), draft);
    else if (entry?.call.status === "unknown") this.expectResult(entry);
    if (result) this.amend(key, result);
    return key;
  }

  /** Records one of several witnesses to a call, each of which may know what the others do not. The first is the caller. */
  witness(draft: Draft & { key: string }, result: Result): void {
    const entry = this.held.get(draft.key);
    if (!entry) return void this.call(draft, result);
    const other = this.maker.call(draft, draft.key, entry.call.position);
    this.maker.complete(other, result, null);
    entry.call = { ...mergeCalls(entry.call, other), id: entry.call.id, harness: entry.call.harness };
  }

  /** Corrects what a recent call called, where only a later record says it. */
  retarget(key: string, draft: Draft): void {
    const entry = this.held.get(key);
    if (!entry) return;
    const { server, name, commands, input } = this.maker.call(draft, key, entry.call.position);
    Object.assign(entry.call, { server, name, commands, input });
  }

  /** A call that can still be amended. */
  recentCall(key: string): Call | undefined {
    return this.held.get(key)?.call;
  }

  /**
   * Gives a result to the earliest unanswered call with this id, and returns its key. Failing that it is
   * kept for a call yet to come, which is safe only where no other call can have the id.
   */
  result(id: string | null, result: Result, idIsUnique?: boolean): string | undefined {
    if (id === null) return undefined;
    this.coverage.understood();
    const entry = this.unanswered.get(id)?.[0];
    if (entry) this.amend(entry.call.key, result);
    else if (idIsUnique ?? globalCallKey(id)) this.early.set(id, result);
    if (this.early.size > EARLY_RESULTS * 2) keepLatest(this.early, EARLY_RESULTS);
    return entry?.call.key;
  }

  /** Replaces the result of a recent call. */
  amend(key: string, result: Result): void {
    const entry = this.held.get(key);
    this.coverage.understood();
    if (!entry || (result.status === "unknown" && entry.call.status !== "unknown")) return;
    this.maker.complete(entry.call, result, entry.shellInput);
    entry.shellInput = null;
    this.stopWaiting(entry);
  }

  /** The output tokens of the reply that `batch` names. Of several counts, the largest holds. */
  tokens(batch: string | null, count: number | null): void {
    if (batch === null || !count) return;
    const reply = this.reply(batch);
    reply.tokens = Math.max(reply.tokens ?? 0, count);
  }

  /** A key for content that has no id: identical repeats are numbered. */
  repeatKey(parts: readonly unknown[]): string {
    const first = localCallKey(parts);
    if (this.seen.add(`first ${first}`)) return first;
    const count = (this.repeats.get(first) ?? 0) + 1;
    this.repeats.set(first, count);
    return localCallKey([first, count]);
  }

  /** Records a tool's definition, in the shape of MCP, OpenAI or Anthropic. */
  schema(owner: string, definition: JsonObject): void {
    const fields = isObject(definition.function) ? definition.function : definition;
    const inputSchema = fields.inputSchema ?? fields.input_schema ?? fields.parameters;
    const fullName = textOf(fields.name);
    if (fullName === null || !isObject(inputSchema)) return;
    if (!this.seen.add(JSON.stringify([owner, fullName, inputSchema]))) return;
    const { server, name } = splitToolName(fullName);
    const { redactor } = this.maker;
    this.schemas.push({
      tool: this.maker.label(server ?? owner) ?? "",
      name: this.maker.label(name) ?? "",
      description: this.maker.label(textOf(fields.description), 4000),
      inputSchema: objectOf(redactor.json(inputSchema)),
      annotations: isObject(fields.annotations) ? objectOf(redactor.json(fields.annotations)) : null,
    });
  }

  /** After this, no result can answer an earlier call: a new conversation or connection reuses the ids. */
  forgetIds(): void {
    this.unanswered.clear();
    this.early.clear();
  }

  /** Takes what can no longer change, or everything at the end of the log. */
  take(atEnd: boolean): { calls: Call[]; schemas: ToolSchema[] } {
    const old = this.recent.splice(0, atEnd ? this.recent.length : this.recent.length - RECENT_CALLS);
    const candidates = old.length > 0 || atEnd ? this.waiting.splice(0).concat(old) : [];
    const calls: Call[] = [];
    candidates.forEach((entry, index) => {
      const mayWait = !atEnd && candidates.length - index <= WAITING_CALLS;
      if (mayWait && entry.call.status === "unknown" && entry.id !== null) this.waiting.push(entry);
      else calls.push(this.release(entry));
    });
    return { calls, schemas: this.schemas.splice(0) };
  }

  /** Copies of the calls that are still held. */
  asTheyStand(): Call[] {
    return [...this.waiting, ...this.recent].map(({ call, reply }) => this.finished({ ...call }, reply));
  }

  private keyOf({ id, session, agent, batch, server, name, input, commands }: Draft): string {
    const global = id === null ? null : globalCallKey(id);
    if (global) return global;
    const parts = [session, agent, batch, id, server, name, commands, canonicalJson(input)];
    return id === null ? this.repeatKey(parts) : localCallKey(parts);
  }

  private open(call: Call, { id, batch, input }: Draft): void {
    const reply = batch ? this.reply(batch) : null;
    const entry = { call, id, reply, shellInput: call.commands.length > 0 ? input : null };
    if (reply) reply.calls++;
    this.position++;
    this.held.set(call.key, entry);
    this.recent.push(entry);
    this.expectResult(entry);
  }

  private expectResult(entry: Entry): void {
    const { id, call } = entry;
    if (id === null) return;
    const queue = this.unanswered.get(id);
    if (!queue) this.unanswered.set(id, [entry]);
    else if (!queue.includes(entry)) queue.push(entry);
    const early = this.early.get(id);
    if (early && this.early.delete(id)) this.amend(call.key, early);
  }

  private reply(batch: string): Reply {
    const reply = this.replies.get(batch) ?? { tokens: null, calls: 0 };
    this.replies.set(batch, reply);
    if (this.replies.size > RECENT_CALLS * 2) keepLatest(this.replies, RECENT_CALLS);
    return reply;
  }

  private stopWaiting(entry: Entry): void {
    if (entry.id === null) return;
    const queue = this.unanswered.get(entry.id) ?? [];
    const index = queue.indexOf(entry);
    if (index >= 0) queue.splice(index, 1);
    if (queue.length === 0) this.unanswered.delete(entry.id);
  }

  private release(entry: Entry): Call {
    const { call, reply } = entry;
    this.held.delete(call.key);
    this.coverage.count(call);
    this.stopWaiting(entry);
    return this.finished(call, reply);
  }

  private finished(call: Call, reply: Reply | null): Call {
    if (reply?.tokens) call.tokens = countOf(reply.tokens / reply.calls);
    return this.maker.finished(call);
  }
}
