import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { isUrl } from "../../url.ts";

/** The folders from the main script's up to its package's; that one alone if it is in no package. */
function programFolders(): string[] {
  const [, script] = process.argv;
  if (!script || !isAbsolute(script)) return [];
  // An installed command is a link, and `node tool` names its script without the extension.
  const folders = [dirname(existsSync(script) ? realpathSync(script) : script)];
  for (let folder = folders[0] ?? ""; !existsSync(join(folder, "package.json")); folders.push(folder)) {
    if (folder === dirname(folder)) return folders.slice(0, 1);
    folder = dirname(folder);
  }
  return folders;
}

/** A tool is run from anywhere, so a relative path means the program's own file before the working folder's. */
export function locateFile(location: string): string {
  if (isUrl(location) || isAbsolute(location)) return location;
  return (
    programFolders()
      .map((folder) => join(folder, location))
      .find(existsSync) ?? location
  );
}
