import { OAuth2Server } from "oauth2-mock-server";
import { DESK_CALLS } from "../lib/testing/desk-log.ts";
import { startServer } from "../lib/testing/server.ts";
import { ADMIN, addPerson, PASSWORD, startTeam } from "../lib/testing/team.ts";
import { test as base, expect, expectAccessible } from "./fixtures.ts";
import { visit } from "./visit.ts";

const test = base.extend({
  team: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const provider = new OAuth2Server();
      await provider.issuer.keys.generate("RS256");
      await provider.start(0, "127.0.0.1");
      provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
      let claims = {};
      provider.service.on("beforeTokenSigning", ({ payload }) => Object.assign(payload, claims));
      const server = await startServer({
        env: {
          SANCHO_OIDC_ISSUER: provider.issuer.url,
          SANCHO_OIDC_CLIENT_ID: "sancho",
          SANCHO_OIDC_CLIENT_SECRET: "shared",
          SANCHO_OIDC_NAME: "Acme",
        },
      });
      const admin = await startTeam(server);
      await admin.ok("POST /calls", DESK_CALLS);
      const knownAs = (name, more = {}) => {
        claims = { sub: `id-${name}`, name, email: `${name}@example.com`, ...more };
      };
      await provide({ ...server, admin, knownAs });
      await Promise.all([server.stop(), provider.stop()]);
    },
    { scope: "worker", timeout: 120_000 },
  ],
});

test.use({ expectedErrors: /status of 40[13]/ });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const alert = (page) => page.getByRole("main").getByRole("alert");

async function signIn(page, email, password = PASSWORD) {
  await expect(button(page, "Sign in")).toBeEnabled();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

async function signOut(page, url, name) {
  await visit(page, `${url}/settings`);
  await button(page, `Account: ${name}`).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.waitForURL("**/sign-in");
}

async function takeSecret(page, title) {
  const text = await page.getByRole("dialog", { name: title }).locator("pre").innerText();
  await page.keyboard.press("Escape");
  return text;
}

test("an admin signs in by password, changes settings, makes a token and invites someone", async ({
  page,
  team,
}) => {
  await page.goto(`${team.url}/settings`);
  await signIn(page, ADMIN, "not the password");
  await expect(alert(page)).toHaveText("The email address or the password is wrong.");
  await expectAccessible(page);
  await signIn(page, ADMIN);
  await page.waitForURL("**/settings");

  await visit(page, `${team.url}/settings`);
  await page.getByLabel("Terms to redact").fill("Dulcinea\nToboso");
  await page.getByLabel("Days to keep").fill("36500");
  await button(page, "Save settings").click();
  await button(page, "Save and delete").click();
  await expect(page.getByText("Settings saved")).toBeVisible();
  expect(await team.admin.ok("GET /settings")).toMatchObject({
    redactTerms: ["Dulcinea", "Toboso"],
    retentionDays: 36_500,
  });
  await expectAccessible(page);

  await page.getByRole("link", { name: "Tokens" }).click();
  await button(page, "New token").click();
  await page.getByLabel("Name", { exact: true }).fill("CI");
  await page.getByLabel("Read: the catalog").check();
  await button(page, "Make token").click();
  const env = { SANCHO_URL: team.url, SANCHO_TOKEN: await takeSecret(page, "The token CI") };
  expect((await team.run(["catalog"], { env })).stdout).toContain("--status");
  await expectAccessible(page);
  await button(page, "Revoke CI").click();
  await button(page, "Revoke").click();
  await expect(page.getByText("No tokens yet")).toBeVisible();
  expect((await team.run(["catalog"], { env })).stderr).toContain("revoked");

  await page.getByRole("link", { name: "People" }).click();
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill("tess@example.com");
  await page.getByLabel("Role", { exact: true }).selectOption("triager");
  await button(page, "Make link").click();
  const link = await takeSecret(page, "The link for tess@example.com");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Audit trail" }).click();
  await expect(page.getByRole("row", { name: /Ada invitation.create.*tess@example.com/ })).toBeVisible();

  const rule = { type: "ignore", tool: "lamp", param: "--quiet" };
  const { id } = await team.admin.ok("POST /rules", { rule });
  await team.admin.ok("POST /rules/approve", { ids: [id] });
  await team.admin.ok("POST /releases", {});
  await page.goto(`${team.url}/releases/1?source=live`);
  const install = page.getByRole("region", { name: "Put it to work" });
  await expect(install.locator("pre").first()).toContainText(`export SANCHO_URL=${team.url}`);
  await expect(install).toContainText("a rollback applies from the very next call");
  // The tests after this one expect that nothing is approved.
  await team.admin.ok("POST /rules/retire", { ids: [id] });
  await signOut(page, team.url, "Ada");

  await page.goto(link);
  await expect(button(page, "Join")).toBeEnabled();
  await page.getByLabel("Name").fill("Tess");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Join").click();
  await expect(button(page, "Account: Tess")).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("heading")).toHaveText("This link no longer works");
});

test("the OIDC provider lets in those who were invited, and nobody else", async ({ page, team }) => {
  const { link } = await team.admin.ok("POST /invitations", { email: "olga@example.com", role: "architect" });
  const enter = async (path, name, claims?) => {
    team.knownAs(name, claims);
    await page.goto(`${team.url}${path}`);
    await button(page, "Continue with Acme").click();
  };
  await enter("/sign-in", "olga");
  await expect(alert(page)).toContainText("not in the team");
  await enter(link, "mallory");
  await expect(alert(page)).toContainText("This invitation is for olga@example.com");
  await enter("/sign-in", "ada", { email_verified: false });
  await expect(alert(page)).toContainText("has not verified");

  await enter(link, "olga");
  await expect(button(page, "Account: olga")).toBeVisible();
  await signOut(page, team.url, "olga");
  await enter("/releases", "olga");
  await page.waitForURL(`${team.url}/releases`);
  await enter("/sign-in", "ada", { email_verified: true });
  await expect(button(page, "Account: Ada")).toBeVisible();
});

test("a viewer cannot approve by button, key, request or token", async ({ page, team }) => {
  const viewer = await addPerson(team.admin, "vic", "viewer");
  const recommended = async () => (await team.json("rules", "list")).find((rule) => rule.recommended);
  await expect.poll(recommended).toBeDefined();
  const { id } = await recommended();
  await page.goto(`${team.url}/sign-in`);
  await signIn(page, "vic@example.com");
  await expect(button(page, "Account: vic")).toBeVisible();

  for (const path of ["/triage", "/rules", `/rules/${id}`]) {
    await visit(page, `${team.url}${path}`);
    await expect(page.getByText("--status").first()).toBeVisible();
    await expect(page.getByRole("button", { name: /^Approve/ })).toHaveCount(0);
    for (const key of ["a", "Shift+A"]) await page.keyboard.press(key);
  }
  const byRequest = await page.evaluate(
    async (ids) =>
      (await fetch("/api/v1/rules/approve", { method: "POST", body: JSON.stringify({ ids }) })).status,
    [id],
  );
  expect(byRequest).toBe(403);
  const { secret } = await viewer.ok("POST /tokens", { name: "mine", scopes: ["manage"] });
  const byToken = await team.run(["rules", "approve", id], {
    env: { SANCHO_URL: team.url, SANCHO_TOKEN: secret },
  });
  expect(byToken).toMatchObject({ code: 1, stderr: expect.stringContaining("may not approve") });
  expect(await team.json("rules", "list", "--status", "approved")).toEqual([]);
});

test.describe(() => {
  test.use({ expectedErrors: /status of 40[19]/ });

  test("settings outlive a rival admin and an expired sign-in, and an arrow key changes no role", async ({
    page,
    team,
  }) => {
    await addPerson(team.admin, "rob", "viewer");
    await page.goto(`${team.url}/settings`);
    await signIn(page, ADMIN);
    await page.waitForURL("**/settings");
    await visit(page, page.url());
    await page.getByLabel("Terms to redact").fill("Rocinante");
    await team.admin.ok("PATCH /settings", { secondApprover: true });

    await page.context().clearCookies();
    await page.evaluate(() => dispatchEvent(new Event("focus")));
    await button(page, "Save settings").click();
    const [tab] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByRole("link", { name: "Sign in again in another tab" }).click(),
    ]);
    await signIn(tab, ADMIN);
    await expect(button(tab, "Account: Ada")).toBeVisible();
    await tab.close();

    await button(page, "Save settings").click();
    await expect(alert(page)).toContainText("the second approver was turned on");
    await expect(page.getByLabel("Require a second approver")).toBeChecked();
    await button(page, "Save settings").click();
    await expect(page.getByText("Settings saved")).toBeVisible();
    expect(await team.admin.ok("GET /settings")).toMatchObject({
      redactTerms: ["Rocinante"],
      secondApprover: true,
    });
    expect((await team.admin.ok("GET /audit")).items[0].detail).toEqual({ changed: ["redactTerms"] });

    await page.getByRole("link", { name: "People" }).click();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.getByLabel("Role of rob").press(key);
    await expect(page.getByText("rob is now architect")).toBeVisible();
    const changes = (await team.admin.ok("GET /audit")).items.filter(
      ({ action }) => action === "person.role",
    );
    expect(changes).toMatchObject([{ detail: { role: "architect" } }]);
  });
});
