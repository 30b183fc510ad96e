import type { Db } from "../../db/db.ts";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import { writeAudit } from "../change.ts";
import { actorOf, hashSecret } from "./actors.ts";
import { type Invitation, toInvitation } from "./invitations.ts";
import { refuseTakenName } from "./names.ts";
import { type Credential, setCredential } from "./password.ts";

export async function findInvitation(db: Db, code: string): Promise<Invitation | null> {
  const stored = await db.prisma.invitation.findFirst({
    where: { hash: hashSecret(code), expiresAt: { gt: new Date() } },
  });
  return stored && toInvitation(stored);
}

/** The only way into a team for those who hold no permission yet: the link's code is their proof. Gives their email. */
export function join(
  database: Db,
  code: string,
  name: string | undefined,
  credential: Credential,
): Promise<string> {
  return database.transaction(async (db) => {
    await db.lock("catalog");
    const invitation = await findInvitation(db, code);
    if (!invitation)
      throw new SanchoError("not_found", "This link has been used or has expired; ask an admin for another.");
    const { id, email, role, reset } = invitation;
    if (!reset) await refuseTakenName(db, name ?? email);
    await db.prisma.invitation.delete({ where: { id } });
    const user = await db.prisma.user.upsert({
      where: { email },
      create: { id: randomId("u"), email, name: name ?? email, role },
      update: {},
    });
    await setCredential(db, user.id, credential);
    await writeAudit(db, actorOf(user), [
      {
        action: reset ? "person.password" : "person.join",
        subject: user.id,
        detail: { email, role: user.role },
      },
    ]);
    return email;
  });
}
