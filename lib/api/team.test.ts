import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { DESK_CALLS } from "../testing/desk-log.ts";
import { startServer } from "../testing/server.ts";
import {
  ADMIN,
  addPerson,
  addToken,
  clientOf,
  codeOf,
  PASSWORD,
  signIn,
  startTeam,
} from "../testing/team.ts";
import { localPath } from "./local-path.ts";

const RULE = { type: "ignore", tool: "desk", command: "list", param: "--no-pager" };

let server;
let stranger;
let admin;

beforeAll(async () => {
  server = await startServer({ env: { SANCHO_INGEST_LIMIT: "5", SANCHO_LOG_REQUESTS: "true" } });
  stranger = clientOf(server.url);
});
afterAll(() => server.stop());

const statusOf = async (client, route, body, headers) => (await client.send(route, body, headers)).status;

async function statusAsHost(host) {
  const [response] = await once(request(`${server.url}/api/health`, { headers: { host } }).end(), "response");
  return response.resume().statusCode;
}

test("alone, it serves only this computer, and no other site's page", async () => {
  expect(await statusAsHost("sancho.example")).toBe(403);
  expect(await statusOf(stranger, "POST /api/v1/calls", [], { origin: "https://other.example" })).toBe(403);
  expect(await statusOf(stranger, "POST /api/v1/calls", DESK_CALLS, { origin: server.url })).toBe(200);
  expect(await statusOf(stranger, "GET /api/v1/backup", undefined, { "sec-fetch-site": "cross-site" })).toBe(
    403,
  );
  const env = { SANCHO_HOME: join(server.home, "other"), SANCHO_PUBLIC_URL: "https://sancho.example" };
  const proxied = await server.run(["serve", "--port", "0"], { env });
  expect(proxied).toMatchObject({ code: 1, stderr: expect.stringContaining("sancho admin create") });
});

test("the first admin turns sign-in on in the running dashboard, and the catalog carries over", async () => {
  await expect
    .poll(async () => (await stranger.ok("GET /status")).pendingSince, { timeout: 30_000 })
    .toBe(null);
  const before = await stranger.ok("GET /patterns");
  admin = await startTeam(server);
  expect(await statusOf(stranger, "GET /api/v1/patterns")).toBe(401);
  expect((await stranger.send("GET /catalog?tool=desk")).headers.get("location")).toBe(
    "/sign-in?next=%2Fcatalog%3Ftool%3Ddesk",
  );
  expect(await admin.ok("GET /patterns")).toEqual(before);
  expect(await server.json("catalog")).toHaveLength(4);
  expect(await statusAsHost("sancho.example")).toBe(200);
  expect(await statusOf(admin, "POST /api/v1/releases", {}, { origin: "https://other.example" })).toBe(403);
  expect(await statusOf(admin, "POST /api/v1/imports/computer", {})).toBe(403);
});

test("there is no sign-up, and an invitation works once", async () => {
  const eve = { email: "eve@example.com", name: "Eve", password: PASSWORD };
  expect(await statusOf(stranger, "POST /api/auth/sign-up/email", eve)).toBe(404);
  const code = codeOf((await server.json("admin", "invite", eve.email, "--role", "triager")).link);
  expect(await statusOf(stranger, "POST /api/auth/join", { ...eve, code, password: "short" })).toBe(400);
  const both = [1, 2].map(() => statusOf(stranger, "POST /api/auth/join", { ...eve, code, role: "admin" }));
  expect((await Promise.all(both)).sort()).toEqual([200, 404]);
  expect((await admin.ok("GET /people")).items.find(({ name }) => name === "Eve").role).toBe("triager");
});

test("a token and an invitation last no longer than their maker's role", async () => {
  const bob = await addPerson(admin, "bob", "admin");
  const token = await addToken(bob, "manage");
  const code = codeOf(
    (await bob.ok("POST /invitations", { email: "friend@example.com", role: "admin" })).link,
  );
  const { items } = await token.ok("GET /people");
  const idOf = (email) => items.find((person) => person.email === email).id;
  await admin.ok(`PATCH /people/${idOf("bob@example.com")}`, { role: "viewer" });
  expect(await statusOf(token, "POST /api/v1/releases", {})).toBe(403);
  expect(await statusOf(bob, "POST /api/v1/tokens", { name: "x", scopes: ["ingest"] })).toBe(403);
  expect(await statusOf(stranger, "POST /api/auth/join", { code, password: PASSWORD })).toBe(404);
  expect(await statusOf(bob, `DELETE /api/v1/tokens/${(await addToken(admin, "read")).id}`)).toBe(404);
  await admin.ok(`DELETE /people/${idOf("bob@example.com")}`);
  for (const client of [bob, token]) expect(await statusOf(client, "GET /api/v1/status")).toBe(401);
  expect(await statusOf(admin, `DELETE /api/v1/people/${idOf(ADMIN)}`)).toBe(409);
  expect(await statusOf(admin, `PATCH /api/v1/people/${idOf(ADMIN)}`, { role: "viewer" })).toBe(409);
});

test("an author's own token is no second approver", async () => {
  await admin.ok("PATCH /settings", { secondApprover: true });
  const ids = [(await admin.ok("POST /rules", { rule: RULE })).id];
  for (const client of [admin, await addToken(admin, "manage")])
    await expect(client.ok("POST /rules/approve", { ids })).rejects.toThrow("second approver");
  await (await addPerson(admin, "cy", "architect")).ok("POST /rules/approve", { ids });
  expect((await admin.ok("GET /audit?limit=1")).items).toMatchObject([
    { actor: "cy", action: "rule.approve" },
  ]);
});

test("a new password, by link or by choice, signs the person out everywhere", async () => {
  const dee = await addPerson(admin, "dee", "viewer");
  expect(await statusOf(dee, "PUT /api/v1/password", { current: "wrong", password: "the second one" })).toBe(
    400,
  );
  await dee.ok("PUT /password", { current: PASSWORD, password: "the second one" });
  expect(await statusOf(dee, "GET /api/v1/status")).toBe(401);
  const again = await signIn(server.url, "Dee@Example.com", "the second one");
  const code = codeOf((await admin.ok("POST /invitations", { email: "dee@example.com", reset: true })).link);
  expect(await statusOf(stranger, "POST /api/auth/join", { code, password: "the third one" })).toBe(200);
  expect(await statusOf(again, "GET /api/v1/status")).toBe(401);
  await expect(signIn(server.url, "dee@example.com", "the second one")).rejects.toThrow("wrong");
});

test("guessing and ingest are limited, each for itself", async () => {
  const tally = async (times, send) => (await Promise.all(Array.from({ length: times }, send))).sort();
  const guess = () =>
    statusOf(stranger, "POST /api/auth/sign-in", { email: "who@example.com", password: "guess" });
  expect(await tally(11, guess)).toEqual([...Array(10).fill(401), 429]);
  await signIn(server.url, ADMIN);
  const token = await addToken(admin, "ingest");
  expect(await tally(6, () => statusOf(token, "POST /api/v1/calls", []))).toEqual([
    ...Array(5).fill(200),
    429,
  ]);
  await (await addToken(admin, "ingest")).ok("POST /calls", []);
});

test("no token, link or password is stored or logged as it was given", async () => {
  const { secret } = await server.json("token", "create", "ci", "--scope", "read");
  const { link } = await admin.ok("POST /invitations", { email: "fay@example.com" });
  await stranger.send(`GET ${link}`);
  const file = join(server.home, "all.gz");
  await server.json("backup", file);
  const kept = `${gunzipSync(readFileSync(file))}${server.output.stderr}`;
  for (const text of ["fay@example.com", '"path":"/join"']) expect(kept).toContain(text);
  for (const text of [secret, codeOf(link), PASSWORD]) expect(kept).not.toContain(text);
});

test("doctor reports on a running dashboard, and names a bad setting", async () => {
  const checks = await server.json("doctor");
  expect(checks.find(({ name }) => name === "database")).toMatchObject({ status: "ok" });
  const bad = await server.run(["doctor"], { env: { SANCHO_PUBLIC_URL: "sancho.example" } });
  expect(bad).toMatchObject({ code: 1, stdout: expect.stringContaining("SANCHO_PUBLIC_URL must be") });
});

test("sign-in leads only to this site's own pages", () => {
  for (const next of ["//other.example", "/\\other.example", "/\t/other.example", "https://other.example"])
    expect(localPath(next)).toBe("/");
  expect(localPath("/rules?tool=desk")).toBe("/rules?tool=desk");
});

test("a stop lets the request under way finish", async () => {
  const sending = request(`${server.url}/api/v1/calls`, {
    method: "POST",
    headers: { ...admin.headers, expect: "100-continue" },
  });
  await once(sending, "continue");
  server.child.kill("SIGTERM");
  await expect
    .poll(() => existsSync(join(server.home, "sancho", "dashboard.json")), { timeout: 30_000 })
    .toBe(false);
  const [response] = await once(sending.end('[{"command":"desk list"}]'), "response");
  expect(response.resume().statusCode).toBe(200);
  expect(await once(server.child, "exit")).toEqual([0, null]);
  expect(server.output.stdout).toBe("");
});
