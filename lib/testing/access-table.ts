// Who may reach what. It is written by hand, apart from the code that it checks: add each new route and page.

const ADMINS = ["admin", "manage token"];
const ARCHITECTS = [...ADMINS, "architect"];
const TRIAGERS = [...ARCHITECTS, "triager"];
const SENDERS = [...TRIAGERS, "ingest token"];
const READERS = [...TRIAGERS, "viewer", "read token", "viewer's manage token"];
const RUNTIMES = [...READERS, "bundles token"];
const PEOPLE = ["admin", "architect", "triager", "viewer"];
export const EVERYONE = [...RUNTIMES, "ingest token", "nobody", "revoked token"];

const each = (who, names) => Object.fromEntries(names.map((name) => [name, who]));

/** Under /api/v1. */
export const API = {
  ...each(RUNTIMES, ["GET /bundle", "GET /export", "GET /releases/export"]),
  ...each(PEOPLE, ["PUT /password", "GET /tokens", "POST /tokens", "DELETE /tokens/{id}"]),
  ...each(READERS, [
    "GET /status",
    "GET /imports/{id}",
    "GET /projects",
    "GET /patterns",
    "GET /rules",
    "GET /packs",
    "POST /rules/assess",
    "GET /releases",
    "GET /releases/draft",
    "POST /contracts/try",
    "POST /calls/check",
    "POST /calls/decide",
    "GET /patterns/{id}/brief",
    "GET /redesign",
    "POST /mcp",
    "GET /mcp",
    "GET /trials",
    "GET /trials/{id}",
  ]),
  ...each(SENDERS, [
    "POST /calls",
    "POST /decisions",
    "POST /imports",
    "POST /imports/computer",
    "POST /imports/demo",
    "POST /imports/{id}/reuse",
    "POST /imports/{id}/calls",
    "POST /imports/{id}/finish",
    "PUT /imports/{id}/files",
    "POST /otlp/v1/traces",
    "POST /otlp/v1/logs",
  ]),
  ...each(TRIAGERS, [
    "POST /patterns",
    "POST /patterns/review",
    "POST /patterns/acknowledge",
    "POST /patterns/assign",
    "POST /patterns/categorise",
    "POST /patterns/merge",
    "POST /patterns/unmerge",
    "POST /patterns/{id}/comments",
    "POST /failures/{id}/promote",
    "POST /rules",
    "PUT /rules/{id}",
    "POST /trials",
    "POST /trials/{id}/runs",
    "POST /trials/{id}/finish",
    "POST /undo",
  ]),
  ...each(ARCHITECTS, [
    "DELETE /imports/{id}",
    "DELETE /sessions/{id}",
    "DELETE /trials/{id}",
    "DELETE /tools/{id}",
    "POST /contracts/restore",
    "GET /patterns/{id}/advice/preview",
    "POST /patterns/{id}/advice",
    "POST /rules/approve",
    "POST /rules/decline",
    "POST /rules/retire",
    "POST /rules/reopen",
    "POST /rules/import",
    "POST /packs/add",
    "POST /projects/merge",
    "POST /projects/unmerge",
    "POST /releases",
    "POST /releases/{number}/rollback",
    "POST /contracts",
    "PUT /tools/{id}/contract",
    "POST /tools/{id}/commands",
    "POST /tools/{id}/marks",
    "POST /tools/{id}/names",
  ]),
  ...each(ADMINS, [
    "GET /settings",
    "PATCH /settings",
    "POST /redactions",
    "GET /checks",
    "GET /audit",
    "GET /backup",
    "PUT /backup",
    "POST /admins",
    "GET /people",
    "PATCH /people/{id}",
    "DELETE /people/{id}",
    "GET /invitations",
    "POST /invitations",
    "DELETE /invitations/{id}",
    "GET /webhook",
    "PUT /webhook",
    "DELETE /webhook",
    "POST /webhook/test",
    "GET /adviser",
    "PUT /adviser",
    "DELETE /adviser",
    "POST /adviser/chat/completions",
  ]),
};

/** Under /api/auth. */
export const OPEN_TO_STRANGERS = [
  "POST /sign-in",
  "POST /join",
  "POST /sign-out",
  "POST /oidc",
  "GET /callback/oidc",
];

/** Every page and route file under app/, by its path. */
export const PAGES = {
  ...each(EVERYONE, ["/sign-in", "/join", "/api/health", "/api/v1/openapi.json"]),
  ...each(READERS, [
    "/",
    "/triage",
    "/catalog",
    "/patterns/[id]",
    "/rules",
    "/rules/new",
    "/rules/[id]",
    "/rules/[id]/edit",
    "/rules/suggestions",
    "/playground",
    "/releases",
    "/releases/[number]",
    "/trials",
    "/trials/[id]",
    "/tools",
    "/tools/[id]",
    "/sessions",
    "/sessions/[id]",
    "/imports",
    "/imports/[id]",
    "/settings",
    "/find",
    "/csv/[list]",
  ]),
};

/** Under /csv. */
export const LISTS = {
  ...each(READERS, [
    "patterns",
    "failures",
    "tools",
    "feature-requests",
    "verbose",
    "sessions",
    "imports",
    "rules",
    "releases",
    "skipped",
  ]),
  audit: ADMINS,
};
