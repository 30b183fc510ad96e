"use client";

import { CircleCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { useHotkeys } from "../ui/use-hotkeys.ts";

interface ClearedProps {
  title: string;
  children: ReactNode;
  /** Whether approved rules wait for a release. */
  publish: boolean;
  other?: { label: string; href: string };
}

/** The end of a review list, and the way on. */
export function Cleared({ title, children, publish, other }: ClearedProps): ReactNode {
  const router = useRouter();
  useHotkeys(
    "Review",
    publish ? [{ keys: "p", label: "Go on to publishing", run: () => router.push("/releases") }] : [],
  );
  const actions = (
    <>
      {publish && (
        <ButtonLink variant="primary" href="/releases">
          Go on to publishing <Kbd keys="p" hint />
        </ButtonLink>
      )}
      {other && <ButtonLink href={other.href}>{other.label}</ButtonLink>}
    </>
  );
  return (
    <EmptyState icon={<CircleCheck />} title={title} action={(publish || other) && actions}>
      {children} {publish && "Approved rules change no call until a release holds them."}
    </EmptyState>
  );
}
