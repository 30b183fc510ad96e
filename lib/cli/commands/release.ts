import { plural } from "../../plural.ts";
import { withBackend } from "../backend.ts";
import type { Result } from "../output.ts";

export async function releaseCommand({
  note,
  rollback,
}: {
  note?: string;
  rollback?: number;
}): Promise<Result> {
  const release = await withBackend(({ api }) =>
    rollback === undefined
      ? api("POST /releases", { note })
      : api("POST /releases/{number}/rollback", { number: rollback, note }),
  );
  return {
    value: release,
    text: `Published release ${release.version} with ${plural(release.rules, "rule")}; \`sancho export\` prints its bundle.`,
  };
}
