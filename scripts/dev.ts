// The dashboard with hot reload, on the demo: `npm run dev [-- --port N --database URL]`.
import { parseArgs } from "node:util";
import next from "next";
import { packagePath } from "../lib/package-root.ts";
import { buildCommands } from "./build-cli.ts";
import { ensureEmptyDatabase } from "./empty-database.ts";
import { generateClient } from "./generate.ts";

const { values } = parseArgs({
  options: { port: { type: "string", default: "4747" }, database: { type: "string" } },
});

// Never the contributor's own catalog, which would get the demo and any migration in progress.
const home = packagePath(".cache", "dev");
for (const name of ["SANCHO_URL", "DATABASE_URL"]) delete process.env[name];
if (values.database) process.env.DATABASE_URL = values.database;
Object.assign(process.env, { SANCHO_HOME: home, NODE_ENV: "development", NEXT_TELEMETRY_DISABLED: "1" });

generateClient();
// Pages start their threads from the command line's bundle.
await Promise.all([buildCommands("dist"), ensureEmptyDatabase()]);

// Loaded only now, since it needs the generated client.
const { serveCommand } = await import("../lib/cli/commands/serve.ts");
console.error(`Commands reach this dashboard with SANCHO_HOME=${home}`);
await serveCommand({
  host: "127.0.0.1",
  port: Number(values.port),
  demo: true,
  async loadPages(hostname, port) {
    const app = next({ dir: packagePath(), dev: true, hostname, port });
    await app.prepare();
    return app.getRequestHandler();
  },
});
