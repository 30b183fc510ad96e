import { isObject, type Json, type JsonObject } from "../calls/json.ts";
import { isSanchoError, messageOf } from "../errors.ts";
import { type LogEvent, unlistedSkips } from "./events.ts";
import type { Format, Reader } from "./format.ts";
import { FORMATS } from "./formats/index.ts";
import { Ledger } from "./ledger.ts";
import { LIMITS, TOO_DEEP } from "./limits.ts";
import { createRedactor, type Redactor } from "./redact.ts";
import type { RecordSink } from "./source/records.ts";
import { cutText } from "./trim.ts";

/** How many records may pass before one shows the format. */
const DETECT_WITHIN = 1000;

/** Why a record that made its reader throw is skipped. */
export function reasonFor(error: unknown): string {
  if (isSanchoError(error)) return error.message;
  const overflowed = error instanceof RangeError && error.message.includes("call stack");
  return overflowed ? TOO_DEEP : `The record could not be read: ${messageOf(error)}.`;
}

/** Detects the format of one file's records, has them read, and gathers the events. */
export class FileReader implements RecordSink {
  private readonly file: string;
  private readonly ledger: Ledger;
  private readonly redactor: Redactor;
  private format: Format | null = null;
  private reader: Reader | null = null;
  private undetected: { value: Json; line: number }[] = [];
  /** Parsing many records and then reading them is quicker than taking turns, since the code stays in the cache. */
  private unread: { value: JsonObject; line: number }[] = [];
  private events: LogEvent[] = [];
  private skips = 0;
  private firstReason: string | null = null;

  constructor(file: string, terms?: readonly string[]) {
    this.file = file;
    this.ledger = new Ledger(terms);
    this.redactor = createRedactor(terms);
  }

  get isLog(): boolean {
    return this.format !== null;
  }

  get isHopeless(): boolean {
    return !this.isLog && this.undetected.length + this.skips > DETECT_WITHIN;
  }

  /** Its format keeps calls back until the file ends. */
  get needsEnd(): boolean {
    return this.reader?.end !== undefined;
  }

  /** The limit that kept the file's first record from being read, if one did. */
  get brokenLimit(): string | null {
    return this.firstReason?.includes("the limit of") ? this.firstReason : null;
  }

  use(format: Format): void {
    this.format = format;
    this.reader = format.open(this.ledger);
    this.events.unshift({ type: "file", file: this.file, format: format.name });
    for (const { value, line } of this.undetected.splice(0)) this.record(value, line);
  }

  record(value: Json, line: number): void {
    if (Array.isArray(value)) {
      for (const item of value) this.item(item, line);
      this.endOfList();
    } else this.item(value, line);
  }

  broken(line: number, reason: string): void {
    this.readRecords();
    this.firstReason ??= reason;
    if (++this.skips <= LIMITS.listedSkips) this.skip(line, reason);
  }

  endOfList(): void {
    this.readRecords();
    try {
      this.reader?.end?.();
    } catch (error) {
      this.skip(null, reasonFor(error));
    }
  }

  ignores(line: Buffer): boolean {
    return this.format?.ignores?.(line) ?? false;
  }

  skip(line: number | null, reason: string): void {
    this.readRecords();
    const skipped = { file: this.file, line, reason: cutText(reason, 300, this.redactor) };
    this.events.push({ type: "skipped", skipped });
  }

  /** The events so far. There are none until the file is known to be a log. */
  take(atEnd: boolean): LogEvent[] {
    const { file, format } = this;
    if (!format) return [];
    this.readRecords();
    if (atEnd) this.endOfList();
    const { calls, schemas } = this.ledger.take(atEnd);
    for (const schema of schemas) this.events.push({ type: "schema", file, schema });
    for (const call of calls) this.events.push({ type: "call", file, call });
    return this.events.splice(0).concat(atEnd ? this.asIfEnded() : []);
  }

  /** What the end of the file would add to the events taken so far. Reading may go on afterwards. */
  asIfEnded(): LogEvent[] {
    const { file, format, ledger } = this;
    const held = ledger.asTheyStand();
    const events = held.map((call): LogEvent => ({ type: "call", file, call }));
    const lines = this.skips - LIMITS.listedSkips;
    if (lines > 0) events.push({ type: "skipped", skipped: unlistedSkips(file, lines), lines });
    for (const reason of format ? ledger.coverage.with(held).warnings(format) : [])
      events.push({ type: "skipped", skipped: { file, line: null, reason, warning: true } });
    return events;
  }

  private item(value: Json, line: number): void {
    if (!this.reader) {
      if (this.isHopeless) return;
      const format = isObject(value) ? FORMATS.find((each) => each.detect(value)) : undefined;
      this.undetected.push({ value, line });
      if (format) this.use(format);
    } else if (!isObject(value)) this.broken(line, "The line is JSON, but not an object.");
    else this.unread.push({ value, line });
  }

  private readRecords(): void {
    const { coverage } = this.ledger;
    for (const { value, line } of this.unread.splice(0)) {
      const { found } = coverage;
      try {
        this.reader?.read(value);
        if (coverage.found === found) coverage.passOver(value);
      } catch (error) {
        this.broken(line, reasonFor(error));
      }
    }
  }
}
