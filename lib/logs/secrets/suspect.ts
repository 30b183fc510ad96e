import { NAME_STEM } from "./names.ts";
import { PROGRAMS } from "./usages.ts";

/** What the finders look for, apart from names and programs; and what is not stored as it is. */
const SIGNS = String.raw`[@$\0\ud800-\udfff]|[\w.=-]{20}|[?&]\w+=|[([].*["']|:\S*:\S*:|-u |identified|secure|user|admin|base64|stringdata|hook|redacted`;
/** For lower-case text: ignoring case would double the time to compile it. */
const SUSPECT = new RegExp(`${NAME_STEM}|${SIGNS}`, "s");

/** False only where redaction would change nothing. It is far quicker to start, which every wrapped call pays for. */
export const mayHoldSecret = (text: string): boolean =>
  SUSPECT.test(text.toLowerCase()) || text.split(/[^\w-]+/).some((word) => PROGRAMS.has(word));
