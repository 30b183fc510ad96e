// Name `node mcp-server.js` as a server in any MCP client.
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { loadGuard } from "sancho/runtime";
import * as z from "zod";

const inputSchema = z.object({
  state: z.enum(["open", "completed"]),
  sort: z.enum(["created", "updated"]).optional(),
});

function createServer() {
  const server = new McpServer({ name: "todo", version: "1.0.0" });
  server.registerTool("list_tasks", { inputSchema }, (input) => ({
    content: [{ type: "text", text: JSON.stringify(input) }],
  }));
  return server;
}

const guard = await loadGuard(new URL("rules.json", import.meta.url));
serveStdio(createServer, { transport: guard.mcp("todo-mcp", new StdioServerTransport()) });
