import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { isLocal, LONGEST_DELAY_SECONDS } from "@/lib/adapters/delivery/source.ts";
import { type Instruction, installInstructions } from "@/lib/adapters/instructions.ts";
import { packagePath } from "@/lib/package-root.ts";
import { plural } from "@/lib/plural.ts";
import { choice, param, type SearchParams } from "@/lib/queries/filter.ts";
import type { ReleaseView } from "@/lib/queries/release-view.ts";
import type { Adapter } from "@/lib/runtime/record.ts";
import { ADAPTER_LABELS } from "../rules/words.ts";
import { ParamPicker } from "../table/param-picker.tsx";
import { Badge } from "../ui/badge.tsx";
import { buttonClass } from "../ui/button.tsx";
import { Code, CodeBlock } from "../ui/code.tsx";
import { Panel } from "../ui/panel.tsx";
import { Segments } from "../ui/segments.tsx";

const FILE = "rules.json";
const SOURCES = { file: "This release, as a file", live: "Always the current release" };

function Step({
  number,
  title,
  control,
  children,
}: {
  number: number;
  title: string;
  control: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <span className="grid size-5 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs">
          {number}
        </span>
        <h3 className="mr-auto font-medium">{title}</h3>
        {control}
      </div>
      <div className="flex flex-col gap-4 sm:pl-7">{children}</div>
    </li>
  );
}

function Way({ title, language, setup, lines, enforced, rules, notes }: Instruction): ReactNode {
  return (
    <div className="flex flex-col gap-1.5">
      <p className="flex flex-wrap items-center gap-2 font-medium text-xs">
        {title}
        <Badge tone={enforced === rules ? "good" : "warn"}>
          Enforces {enforced} of {plural(rules, "rule")}
        </Badge>
      </p>
      {(language === "shell" ? [[...setup, ...lines]] : [setup, lines]).map((block) => (
        <CodeBlock key={block[0]}>{block.join("\n")}</CodeBlock>
      ))}
      {notes.length > 0 && <p className="text-muted text-xs">{notes.join(" ")}</p>}
    </div>
  );
}

interface InstallProps {
  release: ReleaseView;
  /** Where runtimes reach this dashboard. */
  origin: string;
  /** Whether a runtime needs a token to fetch a bundle. */
  signIn: boolean;
  params: SearchParams;
}

/** The exact lines that put a release to work. */
export function Install({
  release: { number, tools, rules, key },
  origin,
  signIn,
  params,
}: InstallProps): ReactNode {
  const live = param(params, "source") === "live";
  const all = installInstructions({
    tools,
    rules,
    // With no team the reader is at the dashboard's own computer.
    ...(signIn ? { team: origin } : { library: packagePath("dist", "runtime") }),
    ...(live ? { bundle: `${origin}/api/v1/bundle`, key } : { bundle: FILE }),
  });
  const adapters = (Object.keys(ADAPTER_LABELS) as Adapter[]).filter((each) =>
    all.some(({ adapter }) => adapter === each),
  );
  const way = choice(params, "way", adapters) ?? adapters[0];
  if (!way) return null;
  const offered = all.filter(({ adapter }) => adapter === way);
  const [first = "", ...others] = [...new Set(offered.flatMap(({ tool }) => tool ?? []))];
  const chosen = choice(params, "for", others) ?? first;
  const ways = (
    <>
      {others.length > 0 && <ParamPicker param="for" label="For the tool" all={first} choices={others} />}
      <Segments
        label="Way in"
        param="way"
        value={way}
        options={Object.fromEntries(adapters.map((each) => [each, ADAPTER_LABELS[each]]))}
      />
    </>
  );
  return (
    <Panel title="Put it to work" flush>
      <ol className="divide-y">
        <Step
          number={1}
          title="Get the bundle"
          control={
            <Segments label="Source" param="source" value={live ? "live" : "file"} options={SOURCES} />
          }
        >
          {live ? (
            <p className="text-muted">
              Nothing to download: the lines below fetch each new release from this dashboard, check its
              signature, and keep the last good one.{" "}
              {isLocal(origin)
                ? "On this computer a release or a rollback applies from the very next call."
                : `A release or a rollback applies within ${LONGEST_DELAY_SECONDS} seconds, wherever the dashboard can be reached.`}
            </p>
          ) : (
            <p className="flex flex-wrap items-center gap-x-3 gap-y-2 text-muted">
              <a
                download={FILE}
                href={`/api/v1/bundle?release=${number}`}
                className={buttonClass({ variant: "primary" })}
              >
                <Download /> Download {FILE}
              </a>
              Run the lines below in the folder where you save it.
            </p>
          )}
        </Step>
        <Step number={2} title="Enforce it" control={ways}>
          {offered.map((each) => (each.tool ?? chosen) === chosen && <Way key={each.title} {...each} />)}
          <p className="text-muted text-xs">
            Replace the words in capitals. If you run Sancho from a clone, <Code>npm link</Code> there puts{" "}
            <Code>sancho</Code> on your PATH.{" "}
            {signIn &&
              "The token, from Settings, needs the scopes ingest and bundles. Start agents from a shell that has both variables."}
          </p>
        </Step>
      </ol>
    </Panel>
  );
}
