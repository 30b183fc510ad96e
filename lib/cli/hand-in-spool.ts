import { drainSpool } from "../adapters/spool.ts";
import { isSanchoError } from "../errors.ts";
import { sanchoHome } from "../home.ts";
import type { Backend } from "./backend.ts";
import { count, note } from "./output.ts";

/** Stores what this computer's runtimes have decided, for those who run no dashboard to do it. */
export async function handInSpool({ api, settle }: Backend): Promise<void> {
  try {
    const sent = await drainSpool(
      sanchoHome(),
      async (decisions) => void (await api("POST /decisions", { decisions })),
    );
    if (sent === 0) return;
    note(`Took in ${count(sent, "decision")} of this computer's runtimes.`);
    await settle();
  } catch (error) {
    if (!isSanchoError(error)) throw error;
    note(`Spooled decisions are kept for later. ${error.message}`);
  }
}
