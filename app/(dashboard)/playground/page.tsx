import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { Playground } from "@/components/playground/playground.tsx";
import { Page } from "@/components/shell/page.tsx";
import { ParamPicker } from "@/components/table/param-picker.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { plural } from "@/lib/plural.ts";
import { param } from "@/lib/queries/filter.ts";
import { playgroundBundle } from "@/lib/queries/playground-bundle.ts";
import { playgroundSamples } from "@/lib/queries/playground-samples.ts";

export const metadata: Metadata = { title: "Playground" };

export default async function PlaygroundPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const pattern = param(params, "pattern");
  const [{ bundle, releases, unapproved }, samples] = await Promise.all([
    playgroundBundle(context, param(params, "release"), param(params, "with")),
    playgroundSamples(context, pattern),
  ]);
  const choices = [
    { value: "recommended", label: "Draft and recommended rules" },
    ...releases.map((number) => ({ value: String(number), label: `Release ${number}` })),
  ];
  const meta = (
    <>
      <ParamPicker param="release" label="Rule set" all="Draft" choices={choices} />
      <span className="whitespace-nowrap text-muted text-xs">{plural(bundle.rules.length, "rule")}</span>
    </>
  );
  return (
    <Page title="Playground" meta={meta}>
      {unapproved > 0 && (
        <Notice tone="accent">
          This tries {plural(unapproved, "rule")} that nobody has approved, on top of the draft.
        </Notice>
      )}
      {bundle.rules.length === 0 && (
        <Notice>
          This set has no rules, so every call passes.{" "}
          <Link href="/rules?recommended=1" className="link">
            Review the recommended rules
          </Link>
          , or choose another set above.
        </Notice>
      )}
      <Playground bundle={bundle} samples={samples} first={pattern ? samples[0] : undefined} />
    </Page>
  );
}
