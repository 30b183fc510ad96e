// A to-do server on either generation of the official SDK. Run directly, it serves stdio: node mcp-server.mjs v1|v2
import * as z from "zod";

const text = (value, isError) => ({ content: [{ type: "text", text: value }], ...(isError && { isError }) });

export function todoServer(McpServer, counts = new Map()) {
  const server = new McpServer({ name: "todo", version: "1.0.0" });
  const inputSchema = z.object({
    state: z.enum(["open", "completed"]),
    team: z.string().meta({ "x-mcp-header": "Team" }).optional(),
  });
  server.registerTool("list_tasks", { inputSchema }, (input) => text(JSON.stringify(input)));
  for (const name of ["sync", "charge"]) {
    server.registerTool(name, {}, () => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return text(
        `${counts.get(name) < 3 ? "busy" : "done"} on attempt ${counts.get(name)}`,
        counts.get(name) < 3,
      );
    });
  }
  return server;
}

if (process.argv[2] === "v1") {
  const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
  const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
  await todoServer(McpServer).connect(new StdioServerTransport());
} else if (process.argv[2] === "v2") {
  const { McpServer } = await import("@modelcontextprotocol/server");
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(() => todoServer(McpServer));
}
