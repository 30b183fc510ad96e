import { readAnswer } from "@/lib/api/client.ts";
import { SanchoError } from "@/lib/errors.ts";

export async function askAuth(
  path: "sign-in" | "sign-out" | "join" | "oidc",
  body: object = {},
): Promise<{ url?: string }> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api/auth/${path}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  }).catch(() => {
    throw new SanchoError("unavailable", "Cannot reach the dashboard.");
  });
  return (await readAnswer(response)) as { url?: string };
}
