import { drainSpool } from "../adapters/spool.ts";
import { isSanchoError } from "../errors.ts";
import { sanchoHome } from "../home.ts";
import { plural } from "../plural.ts";
import type { Backend } from "./backend.ts";
import { note } from "./output.ts";

/** Stores what this computer's runtimes have decided, for those who run no dashboard to do it. */
export async function handInSpool({ api, settle }: Backend): Promise<void> {
  try {
    const sent = await drainSpool(
      sanchoHome(),
      async (decisions) => void (await api("POST /decisions", { decisions })),
    );
    if (sent === 0) return;
    note(`Took in ${plural(sent, "decision")} of this computer's runtimes.`);
  } catch (error) {
    if (!isSanchoError(error)) throw error;
    note(`Spooled decisions are kept for later. ${error.message}`);
    return;
  }
  // The decisions are stored. A token that may only send cannot watch their diagnosis, and need not.
  await settle().catch((error: unknown) => {
    if (!isSanchoError(error)) throw error;
    if (error.code !== "forbidden") note(`Their diagnosis may not have finished. ${error.message}`);
  });
}
