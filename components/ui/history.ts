import { usePathname, useSearchParams } from "next/navigation";
import { useLayoutEffect } from "react";
import { href, type ParamChanges } from "./href.ts";

function writeParams(how: "pushState" | "replaceState", changes: ParamChanges): void {
  const next = href(location.pathname, changes, location.search);
  if (next === location.pathname + location.search) return;
  try {
    // Given its own state, Next lets it pass. Otherwise it takes the new address for another page than the
    // one that a refresh brings, and after two such surprises reloads the document.
    history[how](history.state, "", next);
  } catch {
    // Safari refuses more than 100 of these in 10 seconds, and the next one catches up.
  }
}

const sorted = (address: string): string => address.split(/[?&]/).sort().join();

/**
 * Keeps state that only the browser needs in the address, without asking the server. Next does not know of it:
 * `useSearchParams` lacks it and each refresh wipes it, so it is written after every render.
 */
export function useAddress(changes: ParamChanges): void {
  const own = href(usePathname(), changes, useSearchParams().toString());
  useLayoutEffect(() => {
    // The back button changes the address before the state that it names is read, or the page that it leaves has gone.
    if (window.event?.type === "popstate") return;
    if (sorted(href(location.pathname, changes, location.search)) === sorted(own))
      writeParams("replaceState", changes);
  });
}

/** A step for the back button, to such state. */
export const pushParams = (changes: ParamChanges): void => writeParams("pushState", changes);
