"use client";

import { CircleAlert } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Page } from "./page.tsx";

export interface PageErrorProps {
  error: Error & { digest?: string };
  reset(): void;
}

export function PageError({ error, reset }: PageErrorProps): ReactNode {
  const router = useRouter();
  const [pending, start] = useTransition();
  const retry = (): void =>
    start(() => {
      router.refresh();
      reset();
    });
  return (
    <Page title="Something went wrong">
      <EmptyState
        icon={<CircleAlert />}
        title="This page could not be shown"
        action={
          <Button busy={pending} onClick={retry}>
            Try again
          </Button>
        }
      >
        {error.digest
          ? `Nothing was changed. The server's log has the cause, under ${error.digest}.`
          : error.message}
      </EmptyState>
    </Page>
  );
}
