import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packagePath } from "../package-root.ts";
import { CSV_LISTS } from "../queries/csv-lists.ts";
import { API, EVERYONE, LISTS, OPEN_TO_STRANGERS, PAGES } from "../testing/access-table.ts";
import { DESK_CALLS } from "../testing/desk-log.ts";
import { quickestDatabase } from "../testing/postgres.ts";
import { startServer } from "../testing/server.ts";
import { addPerson, addToken, clientOf, startTeam } from "../testing/team.ts";
import { rawRoutes } from "./raw-routes.ts";
import { routes } from "./routes.ts";
import { authRoutes } from "./server/auth-routes.ts";

let server;
const clients = {};

beforeAll(async () => {
  server = await startServer({ env: await quickestDatabase() });
  const admin = await startTeam(server);
  await admin.ok("POST /calls", DESK_CALLS);
  Object.assign(clients, { admin, nobody: clientOf(server.url) });
  for (const role of ["architect", "triager", "viewer"]) clients[role] = await addPerson(admin, role, role);
  for (const scope of ["ingest", "bundles", "read", "manage"])
    clients[`${scope} token`] = await addToken(admin, scope);
  clients["viewer's manage token"] = await addToken(clients.viewer, "manage");
  clients["revoked token"] = await addToken(admin, "manage");
  await admin.ok(`DELETE /tokens/${clients["revoked token"].id}`);
});
afterAll(() => server.stop());

const sorted = (names) => [...names].sort();

/** Who gets past the door. Bodies are broken and ids unknown, so that those who do change nothing. */
async function admitted(route) {
  const answers = EVERYONE.map(async (name) => {
    const { status, headers, body } = await clients[name].send(
      route,
      route.startsWith("GET") ? undefined : "{",
    );
    expect(status, `${route} for ${name}: ${JSON.stringify(body).slice(0, 200)}`).toBeLessThan(500);
    const refused = status === 401 || status === 403 || headers.get("location")?.startsWith("/sign-in");
    if (refused) expect(JSON.stringify(body)).not.toMatch(/desk|monday/);
    return refused ? [] : [name];
  });
  return sorted((await Promise.all(answers)).flat());
}

async function expectTable(table, routeOf) {
  const found = {};
  for (const name of Object.keys(table)) found[name] = await admitted(routeOf(name));
  expect(found).toEqual(Object.fromEntries(Object.entries(table).map(([name, who]) => [name, sorted(who)])));
}

test("the table lists every route, page and list, and there are no server actions", () => {
  const sources = (folder) =>
    readdirSync(packagePath(folder), { recursive: true }).filter((file) => /\.[jt]sx?$/.test(file));
  const paths = sources("app")
    .map((file) => `/${file.replaceAll("\\", "/")}`)
    .filter((file) => /\/(page|route)\.\w+$/.test(file))
    .map((file) => file.replace(/\/\(\w+\)|\/\w+\.\w+$/g, "") || "/");
  expect(sorted(paths)).toEqual(sorted([...Object.keys(PAGES), "/api/v1/[...path]", "/api/auth/[...path]"]));
  expect(sorted(Object.keys({ ...routes, ...rawRoutes }))).toEqual(sorted(Object.keys(API)));
  expect(sorted(Object.keys(authRoutes))).toEqual(sorted(OPEN_TO_STRANGERS));
  expect(sorted(Object.keys(CSV_LISTS))).toEqual(sorted(Object.keys(LISTS)));
  for (const folder of ["app", "components"]) {
    expect(
      sources(folder).filter((file) =>
        /["']use server["']/.test(readFileSync(packagePath(folder, file), "utf8")),
      ),
    ).toEqual([]);
  }
});

test("each API route admits exactly those that the table names", () =>
  expectTable(API, (route) => route.replace(" ", " /api/v1").replace(/\{\w+\}/g, "7")));

test("each page admits exactly those that the table names", () =>
  expectTable(PAGES, (path) => `GET ${path.replace("[list]", "patterns").replace(/\[\w+\]/g, "7")}`));

test("each CSV list admits exactly those that the table names", () =>
  expectTable(LISTS, (list) => `GET /csv/${list}`));

test("a stranger who asks for a page's data alone, as a navigation does, gets none", async () => {
  const ask = async (name) =>
    (await fetch(`${server.url}/sessions`, { headers: { ...clients[name].headers, rsc: "1" } })).text();
  expect(await ask("viewer")).toContain("monday");
  expect(await ask("nobody")).not.toContain("monday");
});

test("the admins' tabs of Settings show others nothing of them", async () => {
  for (const tab of ["people", "audit"]) {
    expect((await clients.admin.send(`GET /settings?tab=${tab}`)).body).toContain("triager@example.com");
    expect((await clients.architect.send(`GET /settings?tab=${tab}`)).body).not.toContain(
      "triager@example.com",
    );
  }
});
