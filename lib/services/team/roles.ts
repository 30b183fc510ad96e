import type { Permission } from "../context.ts";

export const ROLES = ["viewer", "triager", "architect", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPES = ["ingest", "bundles", "read", "triage", "manage"] as const;
export type Scope = (typeof SCOPES)[number];

export const SHORTEST_PASSWORD = 10;

export const ROLE_PERMISSIONS: Record<Role, Permission[]> = {
  viewer: ["account", "read", "bundles"],
  triager: ["account", "read", "bundles", "ingest", "triage"],
  architect: ["account", "read", "bundles", "ingest", "triage", "decide"],
  admin: ["account", "read", "bundles", "ingest", "triage", "decide", "admin"],
};

const SCOPE_PERMISSIONS: Record<Scope, Permission[]> = {
  ingest: ["ingest"],
  bundles: ["bundles"],
  read: ["read", "bundles"],
  triage: ["read", "bundles", "triage"],
  manage: ["read", "bundles", "ingest", "triage", "decide", "admin"],
};

/** What a token may do: what its scopes allow, as far as its maker may. */
export function tokenPermissions(scopes: readonly Scope[], maker: readonly Permission[]): Permission[] {
  return maker.filter((permission) => scopes.some((scope) => SCOPE_PERMISSIONS[scope].includes(permission)));
}
