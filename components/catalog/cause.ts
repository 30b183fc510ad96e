import { plainText } from "../ui/format.ts";
import { href } from "../ui/href.ts";

/** How a group of ordinary failures is named. */
export const causeLabel = (signature: string): string => plainText(signature).trim() || "No output";

/** Where its calls are listed. */
export const causeHref = (id: string): string => href("/catalog", { tab: "failures", cause: id });
