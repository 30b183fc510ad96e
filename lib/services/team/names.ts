import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { OWNER, SANCHO } from "../context.ts";

// Assignments, comments and the history show people by name alone, so a name stands for one person.

const folded = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

/** A member's name as they spell it. */
export async function findName(db: Db, name: string): Promise<string | undefined> {
  const people = await db.prisma.user.findMany({ select: { name: true } });
  return people.find((person) => folded(person.name) === folded(name))?.name;
}

export async function isNameTaken(db: Db, name: string): Promise<boolean> {
  const reserved = [OWNER, SANCHO].some((actor) => folded(actor.name) === folded(name));
  return reserved || (await findName(db, name)) !== undefined;
}

/** Call it under the catalog's lock. */
export async function refuseTakenName(db: Db, name: string): Promise<void> {
  if (await isNameTaken(db, name))
    throw new SanchoError("conflict", `The name ${name} is taken in this team; choose another.`);
}
