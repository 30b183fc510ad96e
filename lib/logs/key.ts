import { digest } from "../digest.ts";

const PREFIXED =
  /^(?:(?:srv|mcp)?toolu(?:_bdrk|_vrtx)?_|tooluse_|call_(?:\d\d_)?|chatcmpl-tool-|fc_)([\w-]{16,})$/;
const UUID = /^(?:call[_-])?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MAX_KEY = 64;

/** Tells a provider's random id from a counter or a label, such as `call_0000000000000001`. */
function looksRandom(text: string): boolean {
  let distinct = 0;
  for (let at = 0; at < text.length && distinct < 8; at++)
    if (text.indexOf(text.charAt(at)) === at) distinct++;
  return distinct >= 8 && !text.includes("REDACTED") && !/^[a-z]+(?:_[a-z]+)*_\d+$|^[\d_]+$/.test(text);
}

/** The key of a call whose id is unique the world over, or null for an id such as `c1`. */
export function globalCallKey(id: string): string | null {
  // pi appends the id of the Responses item to the call's own.
  const own = id.includes("|") ? id.slice(0, id.indexOf("|")) : id;
  const random = UUID.test(own) ? own : PREFIXED.exec(own)?.[1];
  if (random === undefined || !looksRandom(random)) return null;
  return own.length <= MAX_KEY ? own : localCallKey([own]);
}

/** The key of any other call, from what tells it apart: its session, its place there and its content. */
export function localCallKey(parts: readonly unknown[]): string {
  return `k_${digest(JSON.stringify(parts), 28)}`;
}

/** Names a session that its log does not, by its opening, which stays when the file grows or is renamed. */
export function derivedSession(opening: unknown, label: string | null = null): string {
  return `${label ?? "session"}-${digest(JSON.stringify(opening), 12)}`;
}
