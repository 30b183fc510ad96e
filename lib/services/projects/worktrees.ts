/** What a folder's path tells of its repository. */
export type Origin =
  /** It is this checkout, or a worktree of it. */
  | { checkout: string }
  /** It is a worktree of this checkout, if there is one: `team-worktrees` may as well hold any repository's. */
  | { beside: string }
  /** It is a worktree of a repository so named, somewhere in that home folder. */
  | { home: string; repository: string };

/** A home folder, or the usual folders in it that hold many repositories. */
const HOLDER =
  /^(?:\/tmp|(?:\/root|~|(?:[a-z]:|\/mnt\/\w)?\/(?:Users|home)\/[^/]+)(?:\/(?:src|source|code|dev|developer|git|github|repos|projects|work|workspaces?|documents|desktop|tmp))*)$/i;

/** Codex and Treehouse end in the repository's name. */
const NAMED_LAST = /^(.+?)\/(?:\.codex\/worktrees|\.treehouse\/[^/]+)\/[^/]+\/([^/]+)/;
/** Conductor, Cursor, Windsurf and Claude's desktop app begin with it. */
const NAMED_FIRST =
  /^(.+?)\/(?:conductor\/workspaces|\.(?:cursor|windsurf)\/worktrees|\.claude-worktrees)\/([^/]+)\/./;
/** `repo/.claude/worktrees/x`, `repo/.worktrees/x`, `repo/.conductor/x`, `repo.worktrees/x` and `repo__worktrees/x`. */
const BY_CHECKOUT = /^(.*?[^/])(?:\/\.(?:[\w-]+[/-])?worktrees|\/\.conductor|(?:\.|__)worktrees)\/./;
/** `repo-worktrees/x`, `repo_worktrees/x` and `repo/worktrees/x`. */
const MAYBE_BY_CHECKOUT = /^(.*?[^/])[-_/]worktrees\/./;

const slashed = (folder: string): string => folder.replaceAll("\\", "/");

/** The same for every spelling of a folder. Windows takes either slash, and any letter case. */
export function pathKey(folder: string): string {
  const path = slashed(folder).replace(/^\/\/\?\/|(?<=.)\/$/g, "");
  return /^[a-z]:\//i.test(path) ? path.toLowerCase() : path;
}

export const holdsRepositories = (folder: string): boolean => HOLDER.test(pathKey(folder));

/** By the conventions of those who make worktrees. Any other folder is its own checkout. */
export function originOf(folder: string): Origin {
  const path = slashed(folder);
  const start = (layout: RegExp): string | undefined => {
    const found = layout.exec(path)?.[1];
    return found && !holdsRepositories(found) ? folder.slice(0, found.length) : undefined;
  };
  const checkout = start(BY_CHECKOUT);
  if (checkout) return { checkout };
  const [, home, repository] = NAMED_LAST.exec(path) ?? NAMED_FIRST.exec(path) ?? [];
  if (home && repository) return { home, repository };
  const beside = start(MAYBE_BY_CHECKOUT);
  return beside ? { beside } : { checkout: folder };
}
