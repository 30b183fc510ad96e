import type { ReactNode } from "react";
import { ExampleView } from "@/components/patterns/example.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import type { Example } from "@/lib/queries/pattern-examples.ts";

export function MistakePanel({ pattern, example }: { pattern: { id: string }; example: Example }): ReactNode {
  const all = (
    <Link href={`/patterns/${pattern.id}`} className="link text-xs">
      Open the pattern
    </Link>
  );
  return (
    <Panel title="The mistake" actions={all}>
      <ExampleView example={example} />
    </Panel>
  );
}
