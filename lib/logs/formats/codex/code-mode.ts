import type { JsonObject } from "../../../calls/json.ts";
import type { Draft, Result } from "../../draft.ts";
import { localCallKey } from "../../key.ts";
import type { Ledger } from "../../ledger.ts";
import { withoutEchoes } from "../nested.ts";
import { endOf, targetIn } from "./items.ts";

interface Script {
  key: string;
  draft: Draft;
  /** Whether it calls nothing but MCP tools, so that the first of them can stand for it. */
  onlyMcp: boolean;
  /** The id of the call that stands for it. */
  standIn?: string;
  printed?: Result;
  failedCommands: Result[];
  errors: string[];
}

const REMEMBERED = 50;
const OTHER_TOOL = /\btools\s{0,20}(?:\.(?!mcp__)|\[(?!["'`]mcp__))/;

/** Joins code-mode scripts with the events of what they ran, whose ids match no call. */
export class Scripts {
  private readonly recent: Script[] = [];

  constructor(private readonly ledger: Ledger) {}

  start(key: string, draft: Draft): void {
    const onlyMcp = !OTHER_TOOL.test(String(draft.input));
    this.recent.push({ key, draft, onlyMcp, failedCommands: [], errors: [] });
    if (this.recent.length > REMEMBERED) this.recent.shift();
  }

  readEvent(id: string, event: JsonObject, time: number | null): void {
    const current = this.recent.at(-1);
    const target = current && targetIn(event);
    const result = target && endOf(event);
    if (!current || !target || !result) return;
    this.ledger.coverage.saw(id);
    const owner = target.commands && this.writerOf(target.commands[0] ?? "");
    if (owner) {
      if (result.status !== "failed") return;
      owner.failedCommands.push(result);
      this.ledger.amend(owner.key, this.outcome(owner.key, owner.printed ?? { ...result, time }));
    } else if (current.onlyMcp && target.server && (current.standIn ?? id) === id) {
      current.standIn = id;
      this.ledger.retarget(current.key, { ...current.draft, commands: undefined, ...target });
      this.ledger.amend(current.key, { ...result, time });
      current.printed = { ...result, time };
    } else {
      const key = localCallKey([current.key, id]);
      this.ledger.call({ ...current.draft, commands: undefined, ...target, key, id, time }, result);
      if (result.status === "failed") current.errors.push(result.output);
    }
  }

  /** A call's result, given what it printed. A script completes though its commands fail. */
  outcome(key: string, printed: Result): Result {
    const script = this.recent.find((each) => each.key === key);
    if (!script) return printed;
    if (script.standIn) return script.printed ?? printed;
    script.printed = printed;
    const [first] = script.failedCommands;
    if (!first && script.errors.length === 0) return printed;
    const unprinted = script.failedCommands
      .map(({ output }) => output.trim())
      .filter((output) => !printed.output.includes(output));
    const output = [withoutEchoes(printed.output, script.errors), ...unprinted].join("\n");
    const shown = { ...printed, output, shown: Math.min(output.length, printed.output.length) };
    return first ? { ...shown, status: "failed", exitCode: first.exitCode } : shown;
  }

  /** The script that holds a command as a literal, or else the latest if it has a template. */
  private writerOf(line: string): Script | undefined {
    const latest = this.recent.at(-1);
    return (
      this.recent.findLast(({ draft }) => draft.commands?.includes(line)) ??
      (latest?.draft.commands?.some((command) => command.includes("${")) ? latest : undefined)
    );
  }
}
