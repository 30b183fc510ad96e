"use client";

import { CircleAlert } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { Page } from "@/components/shell/page.tsx";
import { Button } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";

export interface PageErrorProps {
  error: Error & { digest?: string };
  reset(): void;
}

export default function PageError({ error, reset }: PageErrorProps): ReactNode {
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
