/** The commands that enforce a bundle, for the top-level help. */
export const ENFORCE_COMMANDS = [
  { name: "check", summary: "decide a call by a bundle, and run nothing" },
  { name: "exec", summary: "decide a command line by a bundle, and run it" },
  { name: "mcp", summary: "stand between an MCP client and a server" },
  { name: "proxy", summary: "stand before a REST or GraphQL server" },
  { name: "hook", summary: "answer a harness's hook, or install it" },
  { name: "shim", summary: "put `sancho exec` on PATH under a program's name" },
] as const;
