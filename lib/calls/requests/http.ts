import { isObject, type Json, type JsonObject } from "../json.ts";

/** The parts of a request that rules can change. `body` is undefined unless it is JSON or fields. */
export interface HttpParts {
  method: string;
  path: string;
  query: URLSearchParams;
  body: Json | undefined;
}

/** A repeated key is a list. */
export function pairValues(pairs: Iterable<readonly [string, Json]>): JsonObject {
  const values = new Map<string, Json[]>();
  for (const [key, value] of pairs) if (!values.get(key)?.push(value)) values.set(key, [value]);
  return Object.fromEntries([...values].map(([key, all]) => [key, all.length > 1 ? all : (all[0] ?? null)]));
}

/** A request as a call: its command is the method and path, and its input the query and body in one object. */
export function operationOf({ method, path, query, body }: HttpParts): { name: string; input: JsonObject } {
  const sent = isObject(body) ? body : {};
  return {
    name: `${method} ${path}`,
    input: query.size > 0 ? { ...pairValues(query), ...sent } : { ...sent },
  };
}

export const isRoute = (command: string): boolean => /^[A-Z]+ \//.test(command);

const VARIES = /^(?!v\d+[\w.]*$|oauth2$)(?:.*[\d$%@{]|:|REDACTED)/;
const COLLECTION = /^[a-z_-]+[^su]s$/;

/** The route that `GET /pages/7` most likely belongs to, where no contract tells. */
export function guessRoute(name: string): string {
  const segments = name.split("/");
  const repository = segments.indexOf("repos");
  const isCollection = (at: number): boolean => COLLECTION.test(segments[at] ?? "");
  let holes = 0;
  const written = segments.map((segment, at) => {
    if (repository > 0 && at > repository && at <= repository + 2 && segment)
      return at === repository + 1 ? "{owner}" : "{repo}";
    // As in `POST /projects/apollo/tasks` and `PATCH /projects/apollo`.
    const changed = at === segments.length - 1 && segment !== "" && /^(PUT|PATCH|DELETE) /.test(name);
    const member = isCollection(at - 1) && !isCollection(at) && (changed || isCollection(at + 1));
    return at > 0 && (member || VARIES.test(segment)) ? `{id${++holes > 1 ? holes : ""}}` : segment;
  });
  return written.join("/");
}
