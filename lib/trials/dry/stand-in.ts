// Stands for a tool that is only a contract: `node stand-in.js CONTRACT TOOL [ARG…]`. It checks calls and does nothing.
import { readFileSync } from "node:fs";
import type { Json } from "../../calls/json.ts";
import { asksForHelp, readArguments } from "../../runtime/arguments.ts";
import { inputShape } from "../../runtime/commands.ts";
import type { Contract } from "../../runtime/contract.ts";
import { findViolations } from "../../runtime/violations.ts";
import { helpOf, schemaOf } from "./interface.ts";

const ACCEPTED = "Accepted. This is a dry run, so there is no data; go on as if it had worked.";

const [path = "", tool = "", ...args] = process.argv.slice(2);
const contract = JSON.parse(readFileSync(path, "utf8")) as Contract;

if (contract.form === "argv") {
  const argv = [tool, ...args];
  const read = readArguments(argv, contract);
  const faults = findViolations({ argv }, contract).map(({ message }) => `${tool}: error: ${message}`);
  const isGroup = read.node.children.size > 0 && read.positionals.length === 0;
  if (asksForHelp(read) || (faults.length === 0 && isGroup)) console.log(helpOf(tool, read.node));
  else if (faults.length === 0) console.log(ACCEPTED);
  else {
    console.error(faults.join("\n"));
    process.exitCode = 2;
  }
} else {
  const { Server } = await import("@modelcontextprotocol/server");
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  const tools = contract.commands
    .filter((command) => command.path !== "")
    .map((command) => ({
      name: command.path,
      description: command.summary,
      inputSchema: { ...schemaOf(inputShape(command), contract.types), type: "object" as const },
    }));
  serveStdio(() => {
    const server = new Server({ name: tool, version: "0" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools }));
    server.setRequestHandler("tools/call", ({ params: { name, arguments: input = {} } }) => {
      const faults = findViolations({ name, input: input as Json }, contract).map(({ message }) => message);
      return { content: [{ type: "text", text: faults.join("\n") || ACCEPTED }], isError: faults.length > 0 };
    });
    return server;
  });
}
