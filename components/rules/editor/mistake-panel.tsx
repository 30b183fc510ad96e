import type { ReactNode } from "react";
import { ExampleView } from "@/components/patterns/example.tsx";
import { plural } from "@/components/ui/format.ts";
import { Link } from "@/components/ui/link.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import type { Example } from "@/lib/queries/pattern-examples.ts";

export function MistakePanel({
  pattern,
  example,
}: {
  pattern: { id: string; count: number };
  example: Example;
}): ReactNode {
  const all = (
    <Link href={`/patterns/${pattern.id}`} className="link text-xs">
      {plural(pattern.count, "mistake")} like it
    </Link>
  );
  return (
    <Panel title="The mistake" actions={all}>
      <ExampleView example={example} />
    </Panel>
  );
}
