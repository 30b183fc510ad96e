import { allPages } from "../../services/page.ts";
import type { Scope } from "../../services/team/roles.ts";
import { withBackend } from "../backend.ts";
import { note, type Result, table } from "../output.ts";

export async function createTokenCommand(
  name: string,
  { scope, days }: { scope: Scope[]; days?: number },
): Promise<Result> {
  const token = await withBackend(({ api }) => api("POST /tokens", { name, scopes: scope, days }));
  note("Keep it now: it is not shown again.");
  return { value: token, text: token.secret };
}

export async function listTokensCommand(): Promise<Result> {
  const tokens = await withBackend(({ api }) => allPages((page) => api("GET /tokens", page)));
  const rows = tokens.map(({ id, name, scopes, maker, usedAt }) => [
    id,
    name,
    scopes.join(),
    maker,
    usedAt ?? "never",
  ]);
  return { value: tokens, text: table(["ID", "NAME", "SCOPES", "MAKER", "USED"], rows) };
}

export async function revokeTokenCommand(id: string): Promise<Result> {
  await withBackend(({ api }) => api("DELETE /tokens/{id}", { id }));
  return { value: { id }, text: `Revoked ${id}.` };
}
