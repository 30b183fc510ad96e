import type { ReactNode } from "react";
import { CodeBlock } from "../ui/code.tsx";
import { Panel } from "../ui/panel.tsx";

export function AloneNotice(): ReactNode {
  return (
    <Panel title="You are working alone" description="There is no sign-in, and only this computer is served.">
      <p className="mb-3">
        To bring in a team, make yourself its first admin and reload this page. The catalog carries over
        whole; you can then invite people and make tokens here.
      </p>
      <CodeBlock>{'sancho admin create you@example.com --name "Your Name"'}</CodeBlock>
    </Panel>
  );
}
