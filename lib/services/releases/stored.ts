import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import type { Release } from "../../generated/prisma/client.ts";
import type { Bundle } from "../../runtime/bundle.ts";

export function currentRelease(db: Db): Promise<Release | null> {
  return db.prisma.release.findFirst({ orderBy: { number: "desc" } });
}

/** The current release, unless a number is given. */
export async function requireRelease(db: Db, number?: number): Promise<Release> {
  const release = await (number === undefined
    ? currentRelease(db)
    : db.prisma.release.findUnique({ where: { number } }));
  if (release) return release;
  throw new SanchoError(
    "not_found",
    number === undefined
      ? "Nothing is published yet; approve some rules and make a release."
      : `There is no release ${number}.`,
  );
}

export const bundleOf = (release: Pick<Release, "bundle">): Bundle => JSON.parse(release.bundle) as Bundle;
