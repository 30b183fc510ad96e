import type { z } from "zod";
import { type ErrorCode, SanchoError } from "../errors.ts";
import type { routes } from "./routes.ts";

export type Route = keyof typeof routes;
export type RouteInput<R extends Route> = z.input<(typeof routes)[R]["input"]>;
export type RouteOutput<R extends Route> = z.input<(typeof routes)[R]["output"]>;
export type Api = <R extends Route>(route: R, input: RouteInput<R>) => Promise<RouteOutput<R>>;

/** Gives the body of a good answer, and throws the API's own error for a bad one. */
export async function readAnswer(response: Response): Promise<unknown> {
  const body: unknown = await response.json().catch(() => undefined);
  if (response.ok && body !== undefined) return body;
  const { error } = (body ?? {}) as { error?: { code?: ErrorCode; message?: string } };
  const message = error?.message ?? `${response.url} answered ${response.status}, and not as Sancho would.`;
  throw new SanchoError(error?.code ?? "unavailable", message);
}

export function apiAt(origin: string, token?: string): Api {
  return async <R extends Route>(route: R, input: RouteInput<R>) => {
    const [method = "GET", template = ""] = route.split(" ");
    const fields: Record<string, unknown> = { ...input };
    const path = template.replace(/\{(\w+)\}/g, (_hole, name: string) => {
      const value = encodeURIComponent(String(fields[name]));
      delete fields[name];
      return value;
    });
    const present = Object.entries(fields).filter(([, value]) => value !== undefined);
    const search =
      method === "GET" ? `?${new URLSearchParams(present.map(([key, value]) => [key, String(value)]))}` : "";
    const response = await fetch(`${origin}/api/v1${path}${search}`, {
      method,
      redirect: "manual",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: method === "GET" ? undefined : JSON.stringify(fields),
    }).catch((cause: unknown) => {
      throw new SanchoError("unavailable", `Cannot reach the dashboard${origin && ` at ${origin}`}.`, {
        cause,
      });
    });
    return (await readAnswer(response)) as RouteOutput<R>;
  };
}

/** The API of the dashboard that served this page. */
export const api: Api = apiAt("");
