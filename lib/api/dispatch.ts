import { isObject } from "../calls/json.ts";
import { SanchoError } from "../errors.ts";
import { authorise, type Context, type Permission } from "../services/context.ts";
import { limitIngest } from "../services/team/limits.ts";
import type { Verb } from "../services/verb.ts";
import { readJsonBody } from "./body.ts";
import { getHost } from "./host.ts";
import { rawRoutes } from "./raw-routes.ts";
import { errorResponse } from "./respond.ts";
import { routes } from "./routes.ts";

function matchRoute(route: string, method: string, parts: string[]): Record<string, string> | null {
  const [wanted, template = ""] = route.split(" ");
  const pieces = template.split("/").slice(1);
  if (wanted !== method || pieces.length !== parts.length) return null;
  const holes: Record<string, string> = {};
  for (const [index, piece] of pieces.entries()) {
    const part = parts[index] ?? "";
    if (piece.startsWith("{")) holes[piece.slice(1, -1)] = part;
    else if (piece !== part) return null;
  }
  return holes;
}

/** A literal path wins over one with a hole in the same place. */
function findRoute<Target>(table: Record<string, Target>, method: string, parts: string[]) {
  const matches = Object.entries(table).flatMap(([route, target]) => {
    const holes = matchRoute(route, method, parts);
    return holes ? [{ target, holes }] : [];
  });
  return matches.sort((a, b) => Object.keys(a.holes).length - Object.keys(b.holes).length)[0];
}

/** Comes before the body is read, so that a stranger cannot make the server hold one. */
async function admit(request: Request, needs: Permission): Promise<Context> {
  const context = await getHost().contextFor(request.headers);
  authorise(context, needs);
  if (needs === "ingest") await limitIngest(context);
  return context;
}

async function callVerb(target: Verb, request: Request, holes: object): Promise<Response> {
  const context = await admit(request, target.needs);
  const fields =
    request.method === "GET"
      ? Object.fromEntries(new URL(request.url).searchParams)
      : await readJsonBody(request);
  const input = isObject(fields) ? { ...fields, ...holes } : fields;
  return Response.json(await target(context, input), { headers: { "cache-control": "no-store" } });
}

/** Answers a request under /api/v1; `parts` are the path's segments after that. */
export async function dispatch(request: Request, parts: string[]): Promise<Response> {
  try {
    const raw = findRoute(rawRoutes, request.method, parts);
    if (raw) return await raw.target.handle(request, () => admit(request, raw.target.needs), raw.holes);
    const found = findRoute(routes as Record<string, unknown> as Record<string, Verb>, request.method, parts);
    if (!found)
      throw new SanchoError("not_found", `There is no ${request.method} /api/v1/${parts.join("/")}.`);
    return await callVerb(found.target, request, found.holes);
  } catch (error) {
    return errorResponse(error);
  }
}
