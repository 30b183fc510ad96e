import { isUtf8 } from "node:buffer";
import { quoteWord } from "../../calls/quote.ts";

// An argument or a variable is any bytes, and Node can hand on only UTF-8. As in Python, each stray byte is
// kept as a lone surrogate, so that a rule can still rewrite the text around it.
const STRAY = /[\udc80-\udcff]+/gu;
const STRAY_BASE = 0xdc00;

export const hasStrayBytes = (text: string): boolean => text.search(STRAY) >= 0;

/** The entries of a NUL-terminated list, such as `/proc/self/cmdline`. */
export function splitEntries(list: Buffer): string[] {
  if (isUtf8(list)) return list.toString().split("\0").slice(0, -1);
  const entries = list.toString("latin1").split("\0").slice(0, -1);
  return entries.map((entry) => {
    const bytes = Buffer.from(entry, "latin1");
    if (isUtf8(bytes)) return bytes.toString();
    return entry.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(STRAY_BASE + byte.charCodeAt(0)));
  });
}

/** One word for any POSIX shell, which gives the program the very bytes. */
export function quoteBytes(text: string): string {
  const octal = (byte: string): string => `\\${(byte.charCodeAt(0) - STRAY_BASE).toString(8)}`;
  return quoteWord(text).replace(STRAY, (bytes) => `'"$(printf '${[...bytes].map(octal).join("")}')"'`);
}
