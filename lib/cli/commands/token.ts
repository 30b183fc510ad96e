import { allPages } from "../../services/page.ts";
import type { Scope } from "../../services/team/roles.ts";
import { withBackend } from "../backend.ts";
import { note, printResult, table } from "../output.ts";

export async function createTokenCommand(
  name: string,
  { scope, days, json }: { scope: Scope[]; days?: number; json?: boolean },
): Promise<void> {
  const token = await withBackend(({ api }) => api("POST /tokens", { name, scopes: scope, days }));
  note("Keep it now: it is not shown again.");
  await printResult(json, token, () => token.secret);
}

export async function listTokensCommand({ json }: { json?: boolean }): Promise<void> {
  const tokens = await withBackend(({ api }) => allPages((page) => api("GET /tokens", page)));
  await printResult(json, tokens, () =>
    table(
      ["ID", "NAME", "SCOPES", "MAKER", "USED"],
      tokens.map(({ id, name, scopes, maker, usedAt }) => [
        id,
        name,
        scopes.join(),
        maker,
        usedAt ?? "never",
      ]),
    ),
  );
}

export async function revokeTokenCommand(id: string, { json }: { json?: boolean }): Promise<void> {
  await withBackend(({ api }) => api("DELETE /tokens/{id}", { id }));
  await printResult(json, { id }, () => `Revoked ${id}.`);
}
