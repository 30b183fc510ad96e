import type { JsonObject } from "../../../calls/json.ts";
import { scriptIndex } from "../../../calls/launchers.ts";
import { parseShell } from "../../../calls/shell.ts";
import type { Format, Reader } from "../../format.ts";
import { derivedSession } from "../../key.ts";
import type { Ledger } from "../../ledger.ts";
import { objectOf, textOf } from "../../values.ts";
import { endOf, targetIn } from "./items.ts";

/** What the model wrote, which the event gives quoted inside `/bin/zsh -lc …`. */
function writtenLine(line: string): string {
  const [words = [], ...others] = parseShell(line).commands;
  const argv = words.map((word) => word.value);
  return (others.length === 0 ? argv[scriptIndex(argv)] : null) ?? line;
}

function openExec(ledger: Ledger): Reader {
  let session: string | null = null;
  let turn = 0;
  return {
    read(record: JsonObject): void {
      if (record.type === "thread.started") session = textOf(record.thread_id);
      if (record.type === "turn.started") turn++;
      const item = objectOf(record.item);
      const target =
        item.type === "file_change"
          ? { name: "apply_patch", input: { changes: item.changes ?? [] } }
          : targetIn(typeof item.command === "string" ? { command: writtenLine(item.command) } : item);
      if (!target) return;
      const id = textOf(item.id);
      session ??= derivedSession(item);
      // A resumed thread numbers its items afresh.
      const draft = { ...target, id, session, batch: `${turn}/${id}`, harness: "codex" };
      ledger.call(draft, record.type === "item.completed" ? endOf(item) : null);
    },
  };
}

export const codexExec: Format = {
  name: "codex-exec",
  detect: (record) =>
    (record.type === "thread.started" && "thread_id" in record) ||
    (record.type === "item.completed" && "type" in objectOf(record.item)),
  open: openExec,
};
