import type { Db } from "../../db/db.ts";
import { digest } from "../../digest.ts";
import { type Actor, OWNER } from "../context.ts";
import { ROLE_PERMISSIONS, type Role, type Scope, tokenPermissions } from "./roles.ts";

const USE_NOTED_EVERY_MS = 60_000;

/** Secrets are long and random, so a plain hash is as good as a slow one. */
export const hashSecret = (secret: string): string => digest(secret, 64);

/** Whether sign-in is set up. Once true it stays so, since the last admin cannot be removed. */
export async function hasTeam(db: Db): Promise<boolean> {
  return (await db.prisma.user.findFirst({ select: { id: true } })) !== null;
}

export function actorOf({ id, name, role }: { id: string; name: string; role: string }): Actor {
  return { id, name, permissions: ROLE_PERMISSIONS[role as Role] };
}

/** A token acts under its maker's id, so it is no second approver of their rules. */
export async function actorOfToken(db: Db, secret: string): Promise<Actor | null> {
  const now = new Date();
  const token = await db.prisma.token.findUnique({
    where: { hash: hashSecret(secret) },
    include: { user: true },
  });
  if (!token || (token.expiresAt && token.expiresAt <= now)) return null;
  if (now.getTime() - (token.usedAt?.getTime() ?? 0) > USE_NOTED_EVERY_MS)
    await db.prisma.token.updateMany({ where: { id: token.id }, data: { usedAt: now } });
  const maker = token.user ? actorOf(token.user) : OWNER;
  return {
    id: maker.id,
    name: `${maker.name} (token ${token.name})`,
    permissions: tokenPermissions(token.scopes as Scope[], maker.permissions),
    tokenId: token.id,
  };
}
