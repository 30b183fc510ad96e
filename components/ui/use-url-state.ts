"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useOptimistic, useTransition } from "react";
import { href, type ParamChanges } from "./href.ts";

interface UrlState {
  /** Already holds a change that the server has yet to answer. */
  params: URLSearchParams;
  pending: boolean;
  /** Any change goes back to page 1, unless it names the page. `replace` leaves no step for the back button. */
  set(changes: ParamChanges, options?: { replace?: boolean }): void;
}

export function useUrlState(): UrlState {
  const router = useRouter();
  const path = usePathname();
  const [query, expect] = useOptimistic(useSearchParams().toString());
  const [pending, start] = useTransition();
  return {
    params: new URLSearchParams(query),
    pending,
    set(changes, { replace = false } = {}): void {
      const next = href("", { page: null, ...changes }, pending ? query : location.search);
      start(() => {
        expect(next);
        router[replace ? "replace" : "push"](path + next, { scroll: false });
      });
    },
  };
}
