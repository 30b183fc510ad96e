import { posix } from "node:path";
import type { Folder as Stored } from "../../generated/prisma/client.ts";
import { agreed, groupBy } from "../../memo.ts";
import { holdsRepositories, type Origin, originOf, pathKey } from "./worktrees.ts";

export type Folder = Omit<Stored, "repository" | "project">;

/** Each folder's checkout, under one spelling. Where two checkouts would fit, a worktree goes to neither. */
function checkouts(folders: Folder[]): Map<Folder, string> {
  const origins = folders.map((folder) => ({ folder, origin: originOf(folder.name) }));
  const paths = origins.flatMap(({ origin }) => ("checkout" in origin ? origin.checkout : []));
  const spelled = new Map(paths.sort().map((path) => [pathKey(path), path]));
  const isSubfolder = (path: string): boolean => {
    const parent = posix.dirname(path);
    return parent.length > 1 && !holdsRepositories(parent) && (spelled.has(parent) || isSubfolder(parent));
  };
  const byName = groupBy(spelled.keys(), (path) => posix.basename(path).toLowerCase());
  const checkoutOf = (origin: Origin): string | undefined => {
    if (!("home" in origin))
      return spelled.get(pathKey("checkout" in origin ? origin.checkout : origin.beside));
    const { home, repository } = origin;
    const [near, ...others] = (byName.get(repository.toLowerCase()) ?? []).filter(
      (path) => path.startsWith(`${pathKey(home)}/`) && !isSubfolder(path),
    );
    if (others.length > 0) return undefined;
    return near ? spelled.get(near) : `${home}/…/${repository}`;
  };
  return new Map(origins.map(({ folder, origin }) => [folder, checkoutOf(origin) ?? folder.name]));
}

/** Each folder's `repository`, as the logs tell it, and its `project`, which is that after people's merges. */
export function groupFolders(folders: Folder[]): { name: string; repository: string; project: string }[] {
  const repositories = new Map<string, string>();
  const checkoutOf = checkouts(folders);
  for (const [checkout, all] of groupBy(folders, (folder) => checkoutOf.get(folder) ?? "")) {
    const shared = agreed(all.flatMap(({ remotes, apart }) => (apart ? [] : remotes)));
    for (const { name, remotes, apart } of all)
      repositories.set(name, apart ? name : (agreed(remotes) ?? shared ?? checkout));
  }
  // A merge is kept on folders, since a repository's name changes once a log tells its remote.
  const merges = new Map<string | undefined, string | undefined>();
  for (const { name, mergedInto } of folders) {
    const [from, into] = [name, mergedInto ?? name].map((folder) => repositories.get(folder));
    if (from !== into) merges.set(from, into);
  }
  const projectOf = (repository: string, passed: string[] = []): string => {
    const into = merges.get(repository);
    // Remotes that arrive later can close a circle of merges.
    if (passed.includes(repository)) return passed.slice(passed.indexOf(repository)).sort()[0] ?? repository;
    return into ? projectOf(into, [...passed, repository]) : repository;
  };
  return [...repositories].map(([name, repository]) => ({
    name,
    repository,
    project: projectOf(repository),
  }));
}
