import type { Context, Permission } from "../services/context.ts";
import { receiveBackup, sendBackup } from "./backup.ts";
import { download } from "./download.ts";
import { answerMcp } from "./mcp/http.ts";
import { receiveOtlp } from "./otlp.ts";
import { receiveUpload } from "./upload.ts";

export interface RawRoute {
  summary: string;
  needs: Permission;
  /** The names of its query parameters. */
  query?: string[];
  /** It asks for the context itself, since OTLP must answer even a refusal in its own form. */
  handle(request: Request, context: () => Promise<Context>, holes: Record<string, string>): Promise<Response>;
}

/** The routes under /api/v1 that do not speak the API's JSON. */
export const rawRoutes: Record<string, RawRoute> = {
  "GET /bundle": {
    summary: "A release's bundle, with an ETag",
    query: ["release", "tool"],
    needs: "bundles",
    handle: async (request, context) => download(request, await context(), { format: "bundle" }),
  },
  "GET /export": {
    summary: "A release as a file to save",
    query: ["format", "release", "tool"],
    needs: "bundles",
    handle: async (request, context) => download(request, await context(), {}),
  },
  "PUT /imports/{id}/files": {
    summary: "Add the log file or archive in the body to an import",
    query: ["name"],
    needs: "ingest",
    handle: async (request, context, { id = "" }) => receiveUpload(request, await context(), id),
  },
  "GET /backup": {
    summary: "Everything, as the file that `sancho backup` writes",
    needs: "admin",
    handle: async (_request, context) => sendBackup(await context()),
  },
  "PUT /backup": {
    summary: "Restore the backup in the body; the database must be empty",
    needs: "admin",
    handle: async (request, context) => receiveBackup(request, await context()),
  },
  "POST /mcp": {
    summary: "The catalog as an MCP server, over Streamable HTTP",
    needs: "read",
    handle: async (request, context) => answerMcp(request, await context()),
  },
  "GET /mcp": {
    summary: "Answers 405, since the MCP server opens no stream of its own",
    needs: "read",
    handle: async (request, context) => answerMcp(request, await context()),
  },
  "POST /otlp/v1/traces": {
    summary: "OTLP/HTTP traces, as JSON or protobuf",
    needs: "ingest",
    handle: (request, context) => receiveOtlp(request, context, "traces"),
  },
  "POST /otlp/v1/logs": {
    summary: "OTLP/HTTP logs, as JSON or protobuf: Claude Code's tool results",
    needs: "ingest",
    handle: (request, context) => receiveOtlp(request, context, "logs"),
  },
};
