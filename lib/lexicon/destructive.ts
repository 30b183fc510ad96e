import { setOf, wordsIn } from "./words.ts";

/** Words after which something is gone, or a safeguard is off. */
export const DESTRUCTIVE =
  setOf(`delete del remove rm rmi rmdir drop destroy purge prune wipe erase clear clean
  cleanup reset revert rollback archive trash kill terminate truncate uninstall revoke discard overwrite force
  flush evict expunge shred nuke teardown deregister unregister unpublish yank forget void`);

/** Whether any word of a command, a flag or a value says that it destroys. */
export const destroys = (name: string): boolean => wordsIn(name).some((word) => DESTRUCTIVE.has(word));
