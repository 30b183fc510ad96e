import type { Db } from "../db/db.ts";
import { SanchoError } from "../errors.ts";

const PERMISSIONS = {
  read: "read the catalog",
  bundles: "download bundles",
  ingest: "send calls",
  triage: "triage patterns",
  decide: "approve rules or publish",
  admin: "administer Sancho",
  /** No token has this one, so a narrow token cannot make a wider one. */
  account: "manage tokens or passwords",
} as const;

export type Permission = keyof typeof PERMISSIONS;

export interface Actor {
  id: string;
  name: string;
  permissions: readonly Permission[];
  /** Set when the person acts through a token. */
  tokenId?: string;
}

/** Whoever holds the data folder or the database's password, and so could do anything anyway. */
export const OWNER: Actor = {
  id: "owner",
  name: "Owner",
  permissions: Object.keys(PERMISSIONS) as Permission[],
};

/** The author of what no person did: proposals, and contracts read from logs. */
export const SANCHO: Actor = { ...OWNER, id: "sancho", name: "Sancho" };

export interface Context {
  db: Db;
  actor: Actor;
  /** No sign-in: one person, on this computer. */
  alone: boolean;
  /** Asks for `catchUp` to run soon, without waiting for it. */
  wake(): void;
}

export function can({ actor }: Pick<Context, "actor">, permission: Permission): boolean {
  return actor.permissions.includes(permission);
}

export function authorise(context: Pick<Context, "actor">, permission: Permission): void {
  if (!can(context, permission)) {
    throw new SanchoError("forbidden", `${context.actor.name} may not ${PERMISSIONS[permission]}.`);
  }
}
