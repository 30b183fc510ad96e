import { download } from "./delivery/download.ts";
import type { Errand } from "./errands.ts";
import { sendSpool } from "./sender.ts";

export async function runErrand(errand: Errand): Promise<void> {
  if ("refresh" in errand) await download(errand.refresh, 30_000);
  else await sendSpool(errand.send);
}
