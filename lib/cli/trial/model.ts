import { isSanchoError } from "../../errors.ts";
import { readEndpoint } from "../../services/advice/relay.ts";
import type { Endpoint } from "../../trials/agents/endpoint.ts";
import type { Backend } from "../backend.ts";

/** The endpoint from Settings, else the environment's. Only the first names a model. */
export async function findEndpoint(backend: Backend): Promise<(Endpoint & { model?: string }) | null> {
  const { adviser } = await backend.api("GET /adviser", {}).catch((error: unknown) => {
    if (isSanchoError(error) && error.code === "forbidden") return { adviser: null };
    throw error;
  });
  const { OPENAI_BASE_URL: baseUrl = "", OPENAI_API_KEY: key } = process.env;
  if (!adviser) return URL.canParse(baseUrl) ? { baseUrl, key: key || null } : null;
  const endpoint = backend.remote
    ? { baseUrl: `${backend.remote.url}/api/v1/adviser`, key: backend.remote.token ?? null }
    : await readEndpoint(backend.context);
  return endpoint && { ...endpoint, model: adviser.model };
}
