import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "@/components/shell/page.tsx";
import { ButtonLink } from "@/components/ui/button.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";

export default function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <EmptyState
        icon={<SearchX />}
        title="There is nothing at this address"
        action={<ButtonLink href="/">Go to the overview</ButtonLink>}
      >
        It may have been deleted, or the link may be cut short.
      </EmptyState>
    </Page>
  );
}
