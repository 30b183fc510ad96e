import type { ReactNode } from "react";
import { StartTrial } from "../trials/start-trial.tsx";
import { Code } from "../ui/code.tsx";
import { Link } from "../ui/link.tsx";
import { Notice } from "../ui/notice.tsx";
import { WaysIn } from "./ways-in.tsx";

const STEPS = [
  {
    title: "Import logs, or run a trial",
    text: "Sancho finds the calls that agents wrote wrongly, and the retries that fixed them.",
  },
  {
    title: "Approve rules",
    text: "It proposes a rule for each pattern, and backtests it against your own calls.",
  },
  {
    title: "Publish a bundle",
    text: "Put it in front of a CLI, an MCP server or a hook, and the guess just works.",
  },
];

/** The dashboard before any log is in it. */
export function Welcome({ alone, allowed }: { alone: boolean; allowed: boolean }): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-5xl flex-col gap-4 lg:pt-8">
      <div className="mb-2 max-w-3xl">
        <h2 className="font-semibold text-2xl tracking-tight">See where agents trip over your tools</h2>
        <p className="mt-2 text-base text-muted leading-7">
          An agent writes <Code tone="bad">--status Done</Code> where your tool wants{" "}
          <Code tone="good">--state completed</Code>, and spends retries finding out. Bring some logs, or let
          an agent loose on your tool, to see which guesses cost you most.
        </p>
      </div>
      {allowed ? (
        <div className="grid items-start gap-x-6 gap-y-4 lg:grid-cols-[3fr_2fr]">
          <section aria-label="I have logs" className="flex min-w-0 flex-col gap-3">
            <h2 className="font-semibold text-base">I have logs</h2>
            <WaysIn alone={alone} />
          </section>
          <section aria-label="I have a tool" className="flex min-w-0 flex-col gap-3">
            <h2 className="font-semibold text-base">I have a tool</h2>
            <div className="flex flex-col gap-3 rounded-lg border bg-panel p-4">
              <StartTrial alone={alone} />
              <p className="text-muted">
                Not built yet?{" "}
                <Link href="/tools" className="link">
                  Draft its contract
                </Link>
                , and try it dry.
              </p>
            </div>
          </section>
        </div>
      ) : (
        <Notice>No logs have been imported yet, and your role may not import them. Ask an admin.</Notice>
      )}
      <ol className="mt-3 grid gap-5 sm:grid-cols-3">
        {STEPS.map(({ title, text }, index) => (
          <li key={title}>
            <p className="font-medium">
              <span className="text-muted tabular-nums">{index + 1}.</span> {title}
            </p>
            <p className="mt-0.5 text-muted text-xs leading-5">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
