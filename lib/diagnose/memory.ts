import type { Call } from "../calls/call.ts";
import { type Invocation, invocationsOf, type JsonInvocation } from "../calls/invocation.ts";
import { isObject } from "../calls/json.ts";
import { programName } from "../calls/quote.ts";
import { programIs } from "../lexicon/programs.ts";
import { scriptedCall } from "./json/scripts.ts";

const SCRIPTS_KEPT = 8;

/** A `Memory` at one moment, as JSON. */
export interface Recalled {
  built: string[];
  scripts: string[];
  refused: [string, JsonInvocation][];
}

/** What a session's earlier calls tell about its later ones. */
export class Memory {
  /** Programs that the agent has built. It gives them bad input on purpose. */
  readonly built: Set<string>;
  /** The latest code that the agent wrote, newest first. */
  readonly scripts: string[];
  /** Scripts' calls that a server refused, by operation, until the agent runs them rewritten. */
  readonly refused: Map<string, JsonInvocation>;
  /** Agents repeat themselves, so each distinct line is parsed once. */
  private readonly parsed = new Map<string, Invocation[]>();

  constructor(from?: Recalled) {
    this.built = new Set(from?.built);
    this.scripts = [...(from?.scripts ?? [])];
    this.refused = new Map(from?.refused);
  }

  recall(): Recalled {
    return { built: [...this.built], scripts: [...this.scripts], refused: [...this.refused] };
  }

  /** The refused calls that the latest script makes in another way. Each is given once. */
  rewritten(): JsonInvocation[] {
    return [...this.refused.values()].flatMap((before) => {
      const { name, input } = scriptedCall(before.name, this.scripts.slice(0, 1));
      if (input === null || JSON.stringify(input) === JSON.stringify(before.input)) return [];
      this.refused.delete(name);
      return [{ tool: before.tool, name, input }];
    });
  }

  /** Notes a call, and gives its invocations. */
  read(call: Call): Invocation[] {
    const line = call.commands.join("\0");
    const written = isObject(call.input) ? (call.input.content ?? call.input.new_string) : line;
    if (typeof written === "string" && written.includes("{")) {
      this.scripts.unshift(written);
      this.scripts.splice(SCRIPTS_KEPT);
    }
    const known = this.parsed.get(line);
    if (known) return known;
    const invocations = invocationsOf(call);
    for (const invocation of invocations) {
      if (!("argv" in invocation)) return invocations;
      const { tool, argv } = invocation;
      const output = programIs(tool, "compiler") && argv.includes("-o") && argv[argv.indexOf("-o") + 1];
      if (output) this.built.add(programName(output));
    }
    this.parsed.set(line, invocations);
    return invocations;
  }
}
