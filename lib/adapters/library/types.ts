import type { Bundle } from "../../runtime/bundle.ts";
import type { Environment } from "../../runtime/decision.ts";

export interface GuardOptions {
  /** Take only bundles signed by this public key. Default: `SANCHO_BUNDLE_KEY`. */
  key?: string;
  /** Facts for the rules' `when`, such as your tool's version. They override what Sancho finds itself. */
  environment?: Environment;
  /** False keeps decisions out of the spool. */
  record?: boolean;
  /** Told when the bundle is missing, broken or refused. Default: a line on stderr. */
  onWarning?: (message: string) => void;
}

/** Express middleware, described by the little that it uses, so that no types of Express are needed. */
export type Middleware = (
  request: {
    method?: string;
    url?: string;
    body?: unknown;
    headers: Record<string, unknown>;
    app?: { get(setting: string): unknown };
  },
  response: {
    statusCode: number;
    headersSent: boolean;
    setHeader(name: string, value: string): unknown;
    end(...args: unknown[]): unknown;
  },
  next: () => void,
) => void;

/** A bundle put to work. Each method takes the name that the bundle knows your tool by. */
export interface Guard {
  /** The bundle in use; null while there is none and calls pass through. */
  readonly bundle: Bundle | null;
  /** The arguments to parse, `process.argv.slice(2)` by default. A refused call is explained on stderr and exits with 1. */
  argv(tool: string, args?: readonly string[]): string[];
  /** Wraps the transport of an MCP server. `widen` also advertises what the rules accept. */
  mcp<T extends object>(tool: string, transport: T, options?: { widen?: boolean }): T;
  /** Wraps a function from `Request` to `Response`. `base` is the part of the path that the rules leave out, such as `/api`. */
  handler<R extends Request, Rest extends unknown[]>(
    tool: string,
    handler: (request: R, ...rest: Rest) => Response | Promise<Response>,
    options?: { base?: string },
  ): (request: R, ...rest: Rest) => Promise<Response>;
  /** Middleware for after `express.json()`. Paths are relative to where it is mounted. */
  express(tool: string): Middleware;
  /** Stops following the bundle and spools what is pending. A process that is ending need not call it. */
  close(): void;
}
