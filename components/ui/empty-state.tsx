import type { ReactNode } from "react";
import { ButtonLink } from "./button.tsx";

interface EmptyStateProps {
  icon?: ReactNode;
  title: string;
  /** Why it is empty, and what fills it. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-12 text-center">
      {icon && <div className="mb-3 rounded-lg border bg-raised p-2.5 text-muted [&_svg]:size-5">{icon}</div>}
      <p className="font-semibold text-base">{title}</p>
      {children && <p className="mt-1 text-pretty text-muted">{children}</p>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

/** The way on from a list that only logs can fill. */
export const IMPORT_LOGS = (
  <ButtonLink variant="primary" href="/imports">
    Import logs
  </ButtonLink>
);
