"use client";

import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { Bundle } from "@/lib/runtime/bundle.ts";
import { decide } from "@/lib/runtime/decide.ts";
import type { Step } from "@/lib/runtime/decision.ts";
import { knowsCall } from "@/lib/runtime/hints.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Panel } from "../ui/panel.tsx";
import { callText, type EnteredCall, type Entry, environmentOf, stepsOnFailure } from "./entry.ts";
import { Layers } from "./layers.tsx";

const OUTCOMES = {
  pass: <Badge>Passes unchanged</Badge>,
  rewrite: <Badge tone="good">Rewritten</Badge>,
  reject: <Badge tone="bad">Rejected</Badge>,
};

export function Result({
  bundle,
  entry,
  call,
}: {
  bundle: Bundle;
  entry: Entry;
  call: EnteredCall;
}): ReactNode {
  const decision = useMemo(() => decide(bundle, call, environmentOf(entry)), [bundle, call, entry]);
  const [late, setLate] = useState<Step[]>([]);
  useEffect(() => {
    if (!entry.output || decision.outcome === "reject") setLate([]);
    else stepsOnFailure(bundle, decision, entry.output, environmentOf(entry)).then(setLate);
  }, [bundle, decision, entry]);
  const { outcome, message, notes } = decision;
  return (
    <Panel title="Decision" actions={<output>{OUTCOMES[outcome]}</output>}>
      <div className="mb-5 flex flex-col gap-2">
        {outcome === "rewrite" ? (
          <WordDiff wrong={callText(call)} right={callText(decision)} labels={["Written", "Runs"]} />
        ) : (
          <CodeBlock copy={false}>{callText(call)}</CodeBlock>
        )}
        {message && <Notice tone="bad">{plainText(message)}</Notice>}
        {notes.length > 0 && (
          <p className="wrap-anywhere text-muted text-xs leading-5 [font-variant-ligatures:none]">
            The caller is told: assumed {plainText(notes.join("; "))}
          </p>
        )}
        {!knowsCall(bundle, call, environmentOf(entry)) && (
          <Notice>None of these rules is for that tool.</Notice>
        )}
      </div>
      <Layers steps={[...decision.steps, ...late]} outcome={outcome} failing={entry.output !== ""} />
    </Panel>
  );
}
