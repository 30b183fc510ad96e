import { withBackend } from "../backend.ts";
import { printResult } from "../output.ts";

export async function redactCommand({ json }: { json?: boolean }): Promise<void> {
  await withBackend(async ({ api, settle }) => {
    await api("POST /redactions", {});
    await settle();
  });
  await printResult(
    json,
    { redacted: true },
    () => "All that is stored has been redacted again. Files that `sancho backup` wrote earlier have not.",
  );
}
