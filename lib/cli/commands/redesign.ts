import { SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import { withBackend } from "../backend.ts";
import { handInSpool } from "../hand-in-spool.ts";
import { note, plain, type Result, write } from "../output.ts";

export async function redesignCommand(
  tool: string,
  { brief }: { brief?: number },
): Promise<Result | undefined> {
  const { items, done } = await withBackend(async (backend) => {
    await handInSpool(backend);
    await backend.settle();
    return backend.api("GET /redesign", { tool });
  });
  if (brief !== undefined) {
    const item = items[brief - 1];
    if (!item)
      throw new SanchoError(
        "usage",
        `There is no item ${brief}: ${tool} has ${plural(items.length, "item")}.`,
      );
    return void (await write(item.brief.split("\n").map(plain).join("\n")));
  }
  for (const { summary, needless } of done) {
    note(`Done, by the contract: ${summary}`);
    for (const rule of needless)
      note(`  No longer needed, and can be retired: sancho rules retire ${rule.id}  # ${rule.summary}`);
  }
  if (items.length === 0)
    return { value: [], text: `The logs give no firm reason to change ${plain(tool)}.` };
  const lines = items.map(({ summary, evidence, saves }, at) => {
    const saved = `Saves ${plural(saves.calls, "call")} and ${plural(saves.tokens, "token")}.`;
    return `${String(at + 1).padStart(2)}. ${plain(summary)}\n    ${plain(evidence)} ${saved}`;
  });
  return { value: items, text: lines.join("\n") };
}
