import type { CommandContract } from "../runtime/contract.ts";
import { setOf, wordsIn } from "./words.ts";

/** Words after which something is gone, or a safeguard is off. */
export const DESTRUCTIVE =
  setOf(`delete del remove rm rmi rmdir drop destroy purge prune wipe erase clear clean
  cleanup reset revert rollback archive trash kill terminate truncate uninstall revoke discard overwrite force
  flush evict expunge shred nuke teardown deregister unregister unpublish yank forget void reinit takedown`);

/** Whether any word of a command, a flag or a value says that it destroys. */
export const destroys = (name: string): boolean => wordsIn(name).some((word) => DESTRUCTIVE.has(word));

const ADMITS =
  /permanent|for good|irreversibl|be undone|overwrit|conced|forfeit|\b(and|then) (delete|erase|purge|destroy|wipe)|\b(dropping|deleting|erasing|wiping|replacing) (any|all|the (old|existing|current))\b/i;

const TAKINGS =
  /\b(ban|block(list)?|blacklist|deny(list)?|strip|scrap|withdraw(al)?|withhold|repay(ment)?|refund|deduct(ion)?|debit|loss|wast(ag)?e|damaged|consum(e|ption)|write-?off)\b/i;

/** It bars or lessens its thing, so that it is no way to add one, though it may "record a withdrawal". */
export const takesAway = ({ path, summary = "" }: CommandContract, thing: string): boolean =>
  !TAKINGS.test(thing) && TAKINGS.test(`${wordsIn(path).join(" ")} ${summary}`);

/** Chores in the world as well: a command that is said to record one destroys nothing. */
const CHORES = /\b(clean|clear|drop|flush|prune)\b/;

/** By its mark, else by its name or by what its description admits. */
export function mayDestroy({ path, effect, summary = "" }: CommandContract): boolean {
  if (effect) return effect === "destructive";
  const opening = wordsIn(summary)[0]?.replace(/s$/, "") ?? "";
  // In `trash list` and `archive restore`, the word names a place.
  if (/^(trash|archive) (list|ls|show|restore)$/.test(path)) return ADMITS.test(summary);
  const name = /^(record|log|note|mark)$/.test(opening) ? wordsIn(path).join(" ").replace(CHORES, "") : path;
  return destroys(`${name} ${opening}`) || ADMITS.test(summary);
}
