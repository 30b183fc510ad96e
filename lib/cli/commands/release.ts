import { plural } from "../../plural.ts";
import { withBackend } from "../backend.ts";
import { printResult } from "../output.ts";

export async function releaseCommand({
  json,
  note,
  rollback,
}: {
  json?: boolean;
  note?: string;
  rollback?: number;
}): Promise<void> {
  const release = await withBackend(({ api }) =>
    rollback === undefined
      ? api("POST /releases", { note })
      : api("POST /releases/{number}/rollback", { number: rollback, note }),
  );
  await printResult(
    json,
    release,
    () =>
      `Published release ${release.version} with ${plural(release.rules, "rule")}; \`sancho export\` prints its bundle.`,
  );
}
