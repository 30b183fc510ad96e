import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { limitGuesses } from "./limits.ts";
import { SHORTEST_PASSWORD } from "./roles.ts";

export const passwordSchema = z
  .string()
  .min(SHORTEST_PASSWORD, `Use ${SHORTEST_PASSWORD} characters or more`)
  .max(128, "Use 128 characters at most");

/** A way to sign in, as better-auth stores it. */
export type Credential =
  { providerId: "credential"; password: string } | { providerId: "oidc"; accountId: string };

export async function passwordCredential(password: string): Promise<Credential> {
  const { hashPassword } = await import("better-auth/crypto");
  return { providerId: "credential", password: await hashPassword(password) };
}

/** Replaces the person's credential of this kind, and signs them out everywhere. */
export async function setCredential(db: Db, userId: string, credential: Credential): Promise<void> {
  await db.prisma.account.deleteMany({ where: { userId, providerId: credential.providerId } });
  await db.prisma.account.create({ data: { id: randomId("a"), userId, accountId: userId, ...credential } });
  await db.prisma.signIn.deleteMany({ where: { userId } });
}

export const changePassword = verb({
  summary: "Change one's own password, which signs one out everywhere",
  needs: "account",
  input: z.object({ current: z.string().max(128), password: passwordSchema }),
  output: z.object({}),
  async run(context, { current, password }) {
    const userId = context.actor.id;
    const account = await context.db.prisma.account.findFirst({
      where: { userId, providerId: "credential" },
      include: { user: true },
    });
    if (!account?.password) throw new SanchoError("conflict", "You do not sign in with a password.");
    await limitGuesses(context.db, account.user.email);
    const { verifyPassword } = await import("better-auth/crypto");
    if (!(await verifyPassword({ hash: account.password, password: current })))
      throw new SanchoError("invalid", "That is not your current password.");
    const credential = await passwordCredential(password);
    await change(context, async (db, audit) => {
      await setCredential(db, userId, credential);
      audit("person.password", userId, { email: account.user.email });
    });
    return {};
  },
});
