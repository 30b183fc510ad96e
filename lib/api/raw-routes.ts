import type { Context, Permission } from "../services/context.ts";
import { download } from "./download.ts";
import { receiveOtlp } from "./otlp.ts";
import { receiveUpload } from "./upload.ts";

export interface RawRoute {
  summary: string;
  needs: Permission;
  /** It asks for the context itself, since OTLP must answer even a refusal in its own form. */
  handle(request: Request, context: () => Promise<Context>, holes: Record<string, string>): Promise<Response>;
}

/** The routes under /api/v1 that do not speak the API's JSON. */
export const rawRoutes: Record<string, RawRoute> = {
  "GET /bundle": {
    summary: "A release's bundle, with an ETag; takes `release` and `tool`",
    needs: "bundles",
    handle: async (request, context) => download(request, await context(), { format: "bundle" }),
  },
  "GET /export": {
    summary: "A release as a file to save; takes `format`, `release` and `tool`",
    needs: "bundles",
    handle: async (request, context) => download(request, await context(), {}),
  },
  "PUT /imports/{id}/files": {
    summary: "Add the log file or archive in the body to an import; takes `name`",
    needs: "ingest",
    handle: async (request, context, { id = "" }) => receiveUpload(request, await context(), id),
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
