import { expect, test } from "vitest";
import { onOneDatabase } from "../../testing/database.ts";

const SECRET = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
const issue = (n) => ({
  number: n,
  title: `A title that is long enough to count as a large value, ${n}`,
  link: `https://hub.example/some/team/and/its/repository/issues/${n}`,
  user: {
    login: "ana",
    avatar_url: `https://images.hub.example/users/${n}/portrait/large.png?v=4`,
    token: SECRET,
  },
});
const listing = (from) => JSON.stringify({ items: Array.from({ length: 20 }, (_, n) => issue(from + n)) });
const session = (name, from, next) =>
  [
    { server: "hub", tool: "list_issues", input: {}, isError: false, output: listing(from) },
    { command: `curl '${next}'`, exitCode: 0, output: "" },
  ].map((call, at) => ({ session: name, id: `${name}${at}`, time: `2026-03-01T10:0${at}:00Z`, ...call }));

onOneDatabase("trim proposals", (sancho) => {
  test("name the large fields that no later call used, with the saving, and are never recommended", async () => {
    // The later call arrives first, and by itself.
    for (const call of [
      ...session("a", 100, issue(117).link),
      ...session("b", 200, issue(117).user.avatar_url),
    ].reverse())
      await sancho.send([call]);
    const [proposal, ...others] = (await sancho.rules()).filter(({ type }) => type === "trim");
    const rule = { type: "trim", tool: "hub", command: "list_issues", paths: ["items.*.user.avatar_url"] };
    expect([proposal, others]).toMatchObject([{ rule, recommended: false }, []]);

    const { trimming } = (await sancho.api("POST /rules/assess", { rule })).assessment;
    const lost = [100, 200].map(
      (from) => listing(from).length - listing(from).replace(/"avatar_url":"[^"]*",/g, "").length,
    );
    expect(trimming).toMatchObject({ results: 2, saved: Math.ceil((lost[0] + lost[1]) / 4), used: [] });
    expect(trimming.example.before).toContain("avatar_url");
    expect(trimming.example.after).not.toContain("avatar_url");
    const wider = (await sancho.api("POST /rules/assess", { rule: { ...rule, paths: ["items", "link"] } }))
      .assessment;
    expect(wider.risks).toContain("No large field of a stored result is at link.");
    expect(wider.risks).toContain("Later calls gave values of items.*.link.");

    const stored = JSON.stringify(await sancho.db.prisma.call.findMany());
    expect(stored).not.toContain(SECRET.slice(0, 20));
    expect(stored).not.toContain("/users/110/");

    const [, later] = session("b", 200, issue(217).user.avatar_url);
    await sancho.send([{ ...later, id: "b2" }]);
    const { risks } = (await sancho.api("POST /rules/assess", { rule })).assessment;
    expect(risks).toContain("Later calls gave values of items.*.user.avatar_url.");
  });
});
