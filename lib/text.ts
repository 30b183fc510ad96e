import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Bytes as text, by the Encoding Standard: UTF-8, or the UTF-16 that a byte order mark names. */
export const textOf = (bytes: Uint8Array | ArrayBuffer): string => legacyHookDecode(bytes);
