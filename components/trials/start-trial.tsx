import type { ReactNode } from "react";
import { Code, CodeBlock } from "../ui/code.tsx";

/** Commands to paste, since no page may start a program. */
export function StartTrial({ alone }: { alone: boolean }): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <div>
        <p className="mb-1">
          Read your tool's interface, and get a file of tasks to edit. For an MCP server, add{" "}
          <Code>--mcp</Code> or give its URL.
        </p>
        <CodeBlock>sancho trial init -- my-tool</CodeBlock>
      </div>
      <div>
        <p className="mb-1">Let an agent loose on it, and import its calls.</p>
        <CodeBlock>sancho trial run trial.yaml</CodeBlock>
      </div>
      <p className="text-muted">
        The agent is not sandboxed, and the tool really runs, so only the command line starts a trial.
        {!alone && (
          <>
            {" "}
            Set <Code>SANCHO_URL</Code> and <Code>SANCHO_TOKEN</Code> there first.
          </>
        )}
      </p>
    </div>
  );
}
