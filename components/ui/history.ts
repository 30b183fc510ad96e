import { href, type ParamChanges } from "./href.ts";

function writeParams(how: "pushState" | "replaceState", changes: ParamChanges): void {
  const next = href(location.pathname, changes, location.search);
  if (next === location.pathname + location.search) return;
  try {
    history[how](null, "", next);
  } catch {
    // Safari refuses more than 100 of these in 10 seconds, and the next one catches up.
  }
}

/** Changes the address without asking the server, for state that only the browser needs. */
export const replaceParams = (changes: ParamChanges): void => writeParams("replaceState", changes);

/** The same, with a step for the back button. */
export const pushParams = (changes: ParamChanges): void => writeParams("pushState", changes);
