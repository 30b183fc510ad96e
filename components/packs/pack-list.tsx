"use client";

import { type ReactNode, useState } from "react";
import { api, type RouteOutput } from "@/lib/api/client.ts";
import { describeSavings } from "@/lib/packs/offer.ts";
import { plural } from "@/lib/plural.ts";
import { Row } from "../settings/row.tsx";
import { Button, ButtonLink } from "../ui/button.tsx";
import { Sentence } from "../ui/code.tsx";
import { unfiltered } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { useAction } from "../ui/use-action.ts";

export type ListedPack = RouteOutput<"GET /packs">["items"][number];

function Matches({ pack }: { pack: ListedPack }): ReactNode {
  return (
    <details className="text-ink">
      <summary className="cursor-pointer">It {describeSavings(pack)}.</summary>
      <ul className="mt-1 flex flex-col gap-1">
        {pack.patterns.map(({ id, title, matches }) => (
          <li key={id} className="flex gap-2">
            <span className="w-8 shrink-0 text-right text-muted tabular-nums">{matches}</span>
            <Link href={unfiltered(`/patterns/${id}`, {})} className="hover:underline">
              <Sentence text={title} />
            </Link>
          </li>
        ))}
      </ul>
    </details>
  );
}

function PackRow({ pack, mayAdd }: { pack: ListedPack; mayAdd: boolean }): ReactNode {
  const { run, busy } = useAction();
  // After an import the list is asked for once, and no refresh brings it again.
  const [proposed, setProposed] = useState(false);
  const { name, summary, rules, matches } = pack;
  const add = (): Promise<void> =>
    run(() => api("POST /packs/add", { names: [name] }), {
      done: ({ added, changed }) =>
        `Proposed ${plural(added + changed, "rule")}. None acts until it is approved and released.`,
    }).then(setProposed);
  return (
    <Row
      title={
        <>
          <span className="font-mono">{name}</span>
          <span className="font-normal text-muted">{summary}</span>
        </>
      }
      detail={
        <>
          {plural(rules, "rule")}. {matches > 0 ? <Matches pack={pack} /> : "It matches no stored mistake."}
        </>
      }
    >
      {pack.added || proposed ? (
        <ButtonLink size="sm" variant="ghost" href={unfiltered("/rules", { pack: name })}>
          Added: see its rules
        </ButtonLink>
      ) : (
        mayAdd && (
          <Button size="sm" busy={busy} aria-label={`Add ${name}`} onClick={add}>
            Add
          </Button>
        )
      )}
    </Row>
  );
}

/** For a flush Panel. */
export function PackList({ packs, mayAdd }: { packs: ListedPack[]; mayAdd: boolean }): ReactNode {
  return (
    <ul className="divide-y">
      {packs.map((pack) => (
        <PackRow key={pack.name} pack={pack} mayAdd={mayAdd} />
      ))}
    </ul>
  );
}
