import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../ui/link.tsx";
import { FilterBar } from "./filter-bar.tsx";

interface PageProps {
  /** The h1. */
  title: ReactNode;
  /** The list that this page is one of. */
  parent?: { label: string; href: string };
  /** Beside the title: badges. */
  meta?: ReactNode;
  /** Shows the tool, project, model and period; or only those named. */
  filters?: boolean | ("tool" | "project" | "model" | "period")[];
  actions?: ReactNode;
  /** On a wide screen the body fills the window, unpadded, and its panes scroll by themselves. */
  fill?: boolean;
  children: ReactNode;
}

/** A page's header and body. The body stacks its children with even gaps. */
export function Page({ title, parent, meta, filters, actions, fill, children }: PageProps): ReactNode {
  return (
    <div className={clsx("flex min-w-0 flex-col", fill && "lg:h-dvh")}>
      <header className="top-0 z-20 flex min-h-12 shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-b bg-panel px-4 py-2 md:sticky lg:px-6">
        <div className="flex min-w-0 max-w-full items-center gap-2">
          {parent && (
            <>
              <Link href={parent.href} className="shrink-0 text-muted hover:text-ink">
                {parent.label}
              </Link>
              <ChevronRight className="-mx-1 size-3.5 text-faint" />
            </>
          )}
          <h1 className="truncate font-semibold text-base lg:max-w-xl">{title}</h1>
          {meta}
        </div>
        {filters && <FilterBar only={filters === true ? undefined : filters} />}
        {actions && <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      <div
        className={
          fill
            ? "flex min-h-0 flex-1 flex-col"
            : "mx-auto flex w-full max-w-[100rem] flex-col gap-4 p-4 lg:px-6 lg:pb-10"
        }
      >
        {children}
      </div>
    </div>
  );
}
