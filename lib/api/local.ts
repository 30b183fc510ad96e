import type { Context } from "../services/context.ts";
import type { Api } from "./client.ts";
import { routes } from "./routes.ts";

/** The API's verbs, called in this process. */
export const apiIn = (context: Context): Api =>
  ((route: keyof typeof routes, input: never): Promise<unknown> => routes[route](context, input)) as Api;
