import { fstatSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";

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
  const link = (owner: number | "self", fd: number): string | undefined =>
    attempt(() => readlinkSync(`/proc/${owner}/fd/${fd}`));
  const direction = (fd: number): number => lstatSync(`/proc/self/fd/${fd}`).mode;
  const open = listed("/proc/self/fd").map((fd) => ({ fd, target: link("self", fd) }));
  return open.flatMap(({ fd, target }) => {
    if (fd <= 2 || !target || target.startsWith("anon_inode:")) return [];
    if (!target.startsWith("pipe:")) return fd;
    const both = open.some((other) => other.target === target && direction(other.fd) !== direction(fd));
    return both && link(process.ppid, fd) !== target ? [] : fd;
  });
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
