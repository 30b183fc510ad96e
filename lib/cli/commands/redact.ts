import { withBackend } from "../backend.ts";
import type { Result } from "../output.ts";

export async function redactCommand(): Promise<Result> {
  await withBackend(async ({ api, settle }) => {
    await api("POST /redactions", {});
    await settle();
  });
  return {
    value: { redacted: true },
    text: "All that is stored has been redacted again. Files that `sancho backup` wrote earlier have not.",
  };
}
