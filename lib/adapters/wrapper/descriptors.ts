import { existsSync, fstatSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

const listed = (folder: string): number[] => attempt(() => readdirSync(folder))?.map(Number) ?? [];

/** Node's own are its event queues, and pipes of which it alone holds both ends. So does make's jobserver, but not alone. */
function onLinux(): number[] {
  const link = (owner: number | "self", fd: number): string | undefined => {
    const path = `/proc/${owner}/fd/${fd}`;
    // Some are always gone, and the first exception takes a millisecond.
    return existsSync(path) ? attempt(() => readlinkSync(path)) : undefined;
  };
  const holders = new Map<string, number[]>();
  for (const fd of listed("/proc/self/fd")) {
    const target = link("self", fd);
    if (target && !target.startsWith("anon_inode:"))
      holders.set(target, [...(holders.get(target) ?? []), fd]);
  }
  const direction = (fd: number): number => lstatSync(`/proc/self/fd/${fd}`).mode;
  const isNodes = (target: string, fds: number[]): boolean =>
    target.startsWith("pipe:") &&
    new Set(fds.map(direction)).size > 1 &&
    link(process.ppid, fds[0] ?? 0) !== target;
  return [...holders].flatMap(([target, fds]) => (isNodes(target, fds) ? [] : fds)).filter((fd) => fd > 2);
}

/** With no `/proc` a pipe cannot be told from Node's own, unless `<(…)` or make names it. */
function elsewhere(): number[] {
  const jobserver = /--jobserver-\w+=(\d+),(\d+)/.exec(process.env.MAKEFLAGS ?? "")?.slice(1) ?? [];
  const named = [...jobserver, ...process.argv.map((word) => /\/dev\/fd\/(\d+)$/.exec(word)?.[1])].map(
    Number,
  );
  return listed("/dev/fd").filter((fd) => {
    const stats: Stats | undefined = fd > 2 ? attempt(() => fstatSync(fd)) : undefined;
    return stats && (named.includes(fd) || stats.isFile() || stats.isSocket() || stats.isCharacterDevice());
  });
}

/** The descriptors above 2 that the caller left open, which Node would close for the program. */
export const inheritedDescriptors = (): number[] => (process.platform === "linux" ? onLinux() : elsewhere());

/** After `2>&1` or `3>&2` both take the same road, or their lines would arrive out of order. */
export function isJoinedToStderr(fd: number): boolean {
  const [own, error] = [fstatSync(fd), fstatSync(2)];
  return !own.isCharacterDevice() && own.ino !== 0 && own.ino === error.ino && own.dev === error.dev;
}
