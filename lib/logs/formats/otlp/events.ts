import type { JsonObject } from "../../../calls/json.ts";
import { cutMark } from "../../../calls/placeholders.ts";
import { globalCallKey, localCallKey } from "../../key.ts";
import type { Ledger } from "../../ledger.ts";
import { argumentsOf, contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../../values.ts";
import { anyValue, attributesOf } from "./attributes.ts";

const CLAUDE_CUT = /…\[(\d{1,9}) chars\]/g;

function readToolResult(ledger: Ledger, fields: JsonObject, name: string, endedAt: number | null): void {
  const parameters = objectOf(argumentsOf(fields.tool_parameters));
  const given = textOf(fields.tool_input)?.replace(CLAUDE_CUT, (_, length: string) =>
    cutMark(Number(length)),
  );
  const command = textOf(parameters.full_command);
  const id = textOf(fields.tool_use_id);
  const session = textOf(fields["session.id"]) ?? "claude-code";
  const durationMs = numberOf(fields.duration_ms);
  const rejected = (fields.decision_type ?? fields.decision) === "reject";
  const succeeded = fields.success === true || fields.success === "true";
  ledger.call(
    {
      key: globalCallKey(id ?? "") ?? localCallKey([session, id, name, endedAt, fields["event.sequence"]]),
      keyHoldsNoText: true,
      id,
      session,
      time: endedAt && endedAt - Math.round(durationMs ?? 0),
      harness: "claude-code",
      harnessVersion: textOf(fields["app.version"] ?? fields["service.version"]),
      server: textOf(parameters.mcp_server_name),
      name: textOf(parameters.mcp_tool_name) ?? name,
      input: given ? argumentsOf(given) : null,
      commands: command ? [command] : undefined,
    },
    {
      status: succeeded ? "ok" : rejected ? "cancelled" : "failed",
      output: contentText(fields.error),
      durationMs,
    },
  );
}

/** Reads Claude Code's `tool_result` events, and returns how many it had to reject for naming no tool. */
export function readEvents(ledger: Ledger, record: JsonObject): number {
  let rejected = 0;
  for (const batch of objectsOf(record.resourceLogs)) {
    const resource = attributesOf(objectOf(batch.resource).attributes);
    for (const event of objectsOf(batch.scopeLogs).flatMap((scope) => objectsOf(scope.logRecords))) {
      const fields = { ...resource, ...attributesOf(event.attributes) };
      const names = [fields["event.name"], event.eventName, anyValue(event.body)];
      if (!names.includes("tool_result") && !names.includes("claude_code.tool_result")) continue;
      const name = textOf(fields.tool_name);
      if (name === null) rejected++;
      else readToolResult(ledger, fields, name, timeOf(fields["event.timestamp"] ?? event.timeUnixNano));
    }
  }
  return rejected;
}
