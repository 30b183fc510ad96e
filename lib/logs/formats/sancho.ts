import type { CallStatus } from "../../calls/call.ts";
import { canonicalJson, type JsonObject } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession, globalCallKey, localCallKey } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { shellLineOf } from "../tools.ts";
import { contentText, textOf, timeOf } from "../values.ts";
import { columnOf, type OwnCall, parseOwnCall } from "./sancho-record.ts";

function statusOf({ status, isError, exitCode, output }: OwnCall): CallStatus {
  if (status) return status;
  if (isError || exitCode) return "failed";
  return isError === false || exitCode === 0 || (output ?? null) !== null ? "ok" : "unknown";
}

/** A record that repeats a call brings its result, unless that call had one and was made at another time. */
function keyWithId(ledger: Ledger, parts: unknown[], time: number | null): string {
  const key = localCallKey(parts);
  const earlier = ledger.recentCall(key);
  const isAnother = earlier?.time && time && earlier.time !== time && earlier.status !== "unknown";
  return isAnother ? localCallKey([...parts, time]) : key;
}

/** Calls that name no session share `unnamed`, or else one that is named after the first of them. */
export function openOwnCalls(ledger: Ledger, unnamed?: string): Reader {
  let fallback = unnamed;
  return {
    read(record: JsonObject): void {
      const { own, doubts } = parseOwnCall(record);
      const [id, named, time] = [textOf(own.id), textOf(own.session), timeOf(own.time)];
      const command = shellLineOf(own.command);
      const [server, name] = [textOf(own.server), textOf(own.tool)];
      const input = command === null ? (own.input ?? {}) : null;
      const content = command ?? [server, name, canonicalJson(input)];
      const output = contentText(own.output);
      fallback ??= derivedSession([id, time, content]);
      const scope = named ?? time ?? fallback;
      // Without an id no result can come later, so the result may help to tell calls apart.
      const key =
        id === null
          ? ledger.repeatKey([scope, time, content, own.exitCode ?? null, output.trim()])
          : (globalCallKey(id) ?? keyWithId(ledger, [scope, id, content], time));
      ledger.call(
        {
          key,
          id,
          session: named ?? fallback,
          agent: textOf(own.agent),
          time,
          harness: textOf(own.harness) ?? "agent",
          model: textOf(own.model),
          project: textOf(own.project),
          server,
          name,
          input,
          commands: command === null ? undefined : [command],
          release: own.release,
        },
        { status: statusOf(own), output, exitCode: own.exitCode, durationMs: own.durationMs },
      );
      if (doubts.length > 0) throw new SanchoError("invalid", doubts.join(" "));
    },
  };
}

/** Other JSON has a `tool` or a `command` too, so a call must show more than that, or little else. */
function detect(record: JsonObject): boolean {
  const names = Object.keys(record);
  const columns = names.flatMap((name) => columnOf(name) ?? []);
  if (!columns.includes("command") && !columns.includes("tool")) return false;
  const telling = ["session", "output", "exitCode", "isError"].some((name) => columns.includes(name));
  return telling || columns.length * 2 >= names.length;
}

export const sanchoJsonl: Format = { name: "sancho", detect, open: openOwnCalls };
export const sanchoCsv: Format = { ...sanchoJsonl, name: "sancho-csv" };
