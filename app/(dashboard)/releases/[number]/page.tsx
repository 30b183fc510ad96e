import { FlaskConical } from "lucide-react";
import type { Metadata } from "next";
import { headers } from "next/headers";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { EffectPanel } from "@/components/layer2/effect.tsx";
import { Downloads } from "@/components/releases/downloads.tsx";
import { Install } from "@/components/releases/install.tsx";
import { RollBackButton } from "@/components/releases/roll-back.tsx";
import { describeDiff, RuleDiff } from "@/components/releases/rule-diff.tsx";
import { Page } from "@/components/shell/page.tsx";
import { Badge } from "@/components/ui/badge.tsx";
import { ButtonLink } from "@/components/ui/button.tsx";
import { Columns } from "@/components/ui/columns.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { Time } from "@/components/ui/time.tsx";
import { readConfig } from "@/lib/config.ts";
import { plural } from "@/lib/plural.ts";
import { type ReleaseView, releaseView } from "@/lib/queries/release-view.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "Release" };

function About({ release: { author, createdAt, note, rollbackOf } }: { release: ReleaseView }): ReactNode {
  return (
    <Panel title="About">
      {note && <p className="wrap-anywhere mb-2 whitespace-pre-wrap">{note}</p>}
      <p className="text-muted">
        Published by {author}, <Time value={createdAt} />.{" "}
        {rollbackOf && (
          <Link href={`/releases/${rollbackOf}`} className="link">
            It restores release {rollbackOf}.
          </Link>
        )}
      </p>
    </Panel>
  );
}

export default async function ReleasePage({ params, searchParams }: PageProps<"number">): Promise<ReactNode> {
  const [context, asked, search, sent] = await Promise.all([pageContext(), params, searchParams, headers()]);
  const release =
    (/^\d{1,9}$/.test(asked.number) && (await releaseView(context, Number(asked.number)))) || notFound();
  const { number, latest, rules, diff, tools } = release;
  const origin =
    readConfig().publicUrl ??
    `${sent.get("x-forwarded-proto") ?? "http"}://${sent.get("x-forwarded-host") ?? sent.get("host")}`;
  const touched = new Set([...diff.added, ...diff.changed.map(({ after }) => after)].map(({ id }) => id));
  const actions = (
    <>
      <ButtonLink size="sm" variant="ghost" href={`/playground?release=${number}`}>
        <FlaskConical /> Try it
      </ButtonLink>
      {number < latest && can(context, "decide") && (
        <RollBackButton number={number} latest={latest} plan={release.rollback} />
      )}
    </>
  );
  const aside = (
    <>
      <About release={release} />
      <Downloads number={number} tools={tools} rules={rules} />
    </>
  );
  return (
    <Page
      title={`Release ${number}`}
      parent={{ label: "Releases", href: "/releases" }}
      meta={number === latest ? <Badge tone="good">Current</Badge> : <Badge>Superseded</Badge>}
      actions={actions}
    >
      <Columns aside={aside}>
        <Install release={release} origin={origin} signIn={!context.alone} params={search} />
        <Panel
          title="Rules"
          description={`${plural(rules.length, "rule")}${number > 1 ? `: ${describeDiff(diff)} since release ${number - 1}` : ""}.`}
          flush
        >
          <RuleDiff {...diff} kept={rules.filter(({ id }) => !touched.has(id))} />
        </Panel>
      </Columns>
      <EffectPanel context={context} release={number} />
    </Page>
  );
}
