#!/usr/bin/env node
import fs from "node:fs";
import yargs from "yargs";
import { hideBin } from "yargs/helpers";

const TODAY = "2025-06-16";
const pkg = (name, description, access, owners, base, versions) => ({
  name,
  description,
  access,
  owners,
  base,
  tags: { latest: versions.at(-1)[0] },
  versions: versions.map(([version, published]) => ({ version, published, yanked: false, deprecated: null })),
});
const seed = () => ({
  packages: [
    pkg("fastcsv", "Streaming CSV parser", "public", ["alice", "bob"], 400, [
      ["1.0.0", "2025-01-10"],
      ["1.1.0", "2025-03-04"],
      ["2.0.0", "2025-05-20"],
    ]),
    pkg("tinylog", "Minimal logger", "public", ["carol"], 900, [
      ["0.8.0", "2024-11-02"],
      ["0.9.0", "2025-02-14"],
      ["0.9.1", "2025-04-01"],
    ]),
    pkg("authkit", "Login helpers", "private", ["alice", "dave"], 40, [
      ["3.1.0", "2025-01-22"],
      ["3.2.0", "2025-05-05"],
    ]),
    pkg("datefmt", "Date formatting", "public", ["bob"], 250, [
      ["1.4.2", "2024-09-30"],
      ["1.5.0", "2025-04-18"],
    ]),
    pkg("oldqueue", "Legacy job queue", "public", ["dave"], 8, [["0.3.0", "2024-06-11"]]),
    pkg("scratchpad", "Publishing experiment", "private", ["carol"], 1, [["0.0.1", "2025-06-02"]]),
  ],
  tokens: [
    ["ci-main", "alice", "publish", "2025-07-01"],
    ["laptop", "bob", "admin", "2025-12-31"],
    ["mirror", "carol", "read", "2025-06-25"],
    ["old-jenkins", "dave", "publish", "2026-01-15"],
  ].map(([label, user, scope, expires], i) => ({
    id: `tk${i + 1}`,
    label,
    user,
    scope,
    expires,
    packages: [],
    revoked: false,
  })),
});
let db;
const fail = (msg) => {
  console.error(`depot: ${msg}`);
  process.exit(1);
};
const run = (fn) => (argv) => {
  const file = process.env.STORE || fail("STORE is not set");
  db = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : seed();
  const out = fn(argv);
  fs.writeFileSync(file, JSON.stringify(db, null, 1));
  console.log(
    [out]
      .flat()
      .map((r) => (typeof r === "string" ? r : JSON.stringify(r)))
      .join("\n") || "(none)",
  );
};
const find = (name) => db.packages.find((p) => p.name === name) || fail(`no package ${name}`);
const split = (spec) =>
  spec.match(/^([a-z][\w-]*)@(\d+\.\d+\.\d+(?:-[\w.]+)?)$/)?.slice(1) ||
  fail(`expected name@x.y.z, got ${spec}`);
const release = (spec) => {
  const [n, v] = split(spec);
  return find(n).versions.find((x) => x.version === v) || fail(`no version ${spec}`);
};
const brief = ({ name, description, access, owners, tags }) => ({ name, description, access, owners, tags });
const str = (describe, more) => ({ type: "string", describe, requiresArg: true, ...more });
const flag = (describe) => ({ type: "boolean", describe });
const date = (describe, more) =>
  str(`${describe} (YYYY-MM-DD)`, {
    coerce: (v) => {
      if (!/^\d{4}-\d\d-\d\d$/.test(v) || !new Date(v).toJSON()?.startsWith(v))
        throw new Error(`Invalid date: ${v}`);
      return v;
    },
    ...more,
  });
const int = (describe, d) => ({
  type: "number",
  describe,
  default: d,
  requiresArg: true,
  coerce: (v) => {
    if (!Number.isInteger(v) || v < 1) throw new Error(`${describe} must be a positive integer`);
    return v;
  },
});
const ACCESS = ["public", "private"],
  RANGE = {
    since: date("First day", { default: "2025-05-18" }),
    until: date("Last day", { default: TODAY }),
  };
const POSITIONALS = {
  pkg: "Package name",
  spec: "Package and version, as name@x.y.z",
  query: "Text in the name or description",
  tag: "Tag name",
  user: "User name",
  id: "Token id",
  label: "Token label",
};
const counts = (p, a) => {
  const out = [],
    end = Date.parse(a.until < TODAY ? a.until : TODAY) / 864e5;
  for (let d = Date.parse(a.since > "2024-01-01" ? a.since : "2024-01-01") / 864e5; d <= end; d++) {
    const day = new Date(d * 864e5).toJSON().slice(0, 10);
    for (const [i, v] of p.versions.entries())
      if (v.published <= day)
        out.push({
          day,
          month: day.slice(0, 7),
          version: v.version,
          n: Math.round((p.base * (i + 1) * (5 + (d % 7))) / 10),
        });
  }
  return out;
};
const sum = (list) => list.reduce((n, r) => n + r.n, 0);
const cli = yargs(hideBin(process.argv))
  .scriptName("depot")
  .usage(`$0 <command>\n\nPackage registry admin (today is ${TODAY})`)
  .version(false);
const cmd = (usage, text, options, fn) =>
  cli.command(
    usage,
    text,
    (y) => {
      for (const [, p] of usage.matchAll(/[<[](\w+)/g))
        y.positional(p, { type: "string", describe: POSITIONALS[p] });
      return y.options(options);
    },
    run(fn),
  );

cmd(
  "search [query]",
  "List packages, optionally filtered",
  { owner: str("Only this owner"), access: str("Only this visibility", { choices: ACCESS }) },
  (a) =>
    db.packages
      .filter(
        (p) =>
          `${p.name} ${p.description}`.toLowerCase().includes((a.query ?? "").toLowerCase()) &&
          (!a.owner || p.owners.includes(a.owner)) &&
          (!a.access || p.access === a.access),
      )
      .map(brief),
);
cmd("info <pkg>", "Show a package's details, owners and tags", {}, (a) => brief(find(a.pkg)));
cmd(
  "register <pkg>",
  "Create an empty package",
  {
    owner: str("First owner", { demandOption: true }),
    desc: str("Description", { default: "" }),
    access: str("Visibility", { choices: ACCESS, default: "public" }),
  },
  (a) => {
    if (!/^[a-z][\w-]*$/.test(a.pkg) || db.packages.some((p) => p.name === a.pkg))
      fail(`name ${a.pkg} is invalid or taken`);
    db.packages.push({
      name: a.pkg,
      description: a.desc,
      access: a.access,
      owners: [a.owner],
      base: 0,
      tags: {},
      versions: [],
    });
    return brief(find(a.pkg));
  },
);
cmd(
  "configure <pkg>",
  "Change a package's description or visibility",
  { desc: str("Description"), access: str("Visibility", { choices: ACCESS }) },
  (a) => {
    if (!a.desc && !a.access) fail("nothing to change");
    const p = find(a.pkg);
    return brief(Object.assign(p, { description: a.desc ?? p.description, access: a.access ?? p.access }));
  },
);
cmd(
  "purge <pkg>",
  "Delete a package and all its versions",
  { yes: { ...flag("Confirm deletion"), alias: "y", demandOption: true } },
  (a) => {
    if (!a.yes) fail("not confirmed");
    db.packages.splice(db.packages.indexOf(find(a.pkg)), 1);
    return `purged ${a.pkg}`;
  },
);
cmd("versions <pkg>", "List a package's versions", { all: flag("Include yanked versions") }, (a) =>
  find(a.pkg).versions.filter((v) => a.all || !v.yanked),
);
cmd(
  "publish <spec>",
  "Publish a new version",
  { tag: str("Tag to point at it", { default: "latest" }), notes: str("Release notes") },
  (a) => {
    const [name, version] = split(a.spec),
      p = find(name);
    if (p.versions.some((v) => v.version === version)) fail(`${a.spec} already exists`);
    p.versions.push({ version, published: TODAY, yanked: false, deprecated: null, notes: a.notes });
    p.tags[a.tag] = version;
    return `published ${a.spec} (${a.tag})`;
  },
);
cmd(
  "yank <spec>",
  "Withdraw a version from new installs",
  { reason: str("Why"), undo: flag("Restore the version") },
  (a) => Object.assign(release(a.spec), { yanked: !a.undo, yankReason: a.reason }),
);
cmd(
  "deprecate <spec>",
  "Warn people who install a version",
  { message: str("Warning text", { alias: "m", demandOption: true }) },
  (a) => Object.assign(release(a.spec), { deprecated: a.message }),
);
cmd("tag <spec> <tag>", "Point a tag at a version", {}, (a) => {
  const v = release(a.spec),
    p = find(split(a.spec)[0]);
  if (v.yanked) fail(`${a.spec} is yanked`);
  p.tags[a.tag] = v.version;
  return p.tags;
});
cmd("add-owner <pkg> <user>", "Give a user ownership of a package", {}, (a) => {
  const p = find(a.pkg);
  p.owners = [...new Set([...p.owners, a.user])];
  return brief(p);
});
cmd("rm-owner <pkg> <user>", "Remove an owner from a package", {}, (a) => {
  const p = find(a.pkg);
  if (!p.owners.includes(a.user)) fail(`${a.user} is not an owner`);
  if (p.owners.length === 1) fail("cannot remove the last owner");
  p.owners = p.owners.filter((u) => u !== a.user);
  return brief(p);
});
cmd(
  "tokens",
  "List access tokens",
  {
    user: str("Only this user"),
    "expires-before": date("Only tokens expiring before"),
    all: flag("Include revoked tokens"),
  },
  (a) =>
    db.tokens.filter(
      (t) =>
        (a.all || !t.revoked) &&
        (!a.user || t.user === a.user) &&
        (!a.expiresBefore || t.expires < a.expiresBefore),
    ),
);
cmd(
  "issue-token <label>",
  "Create an access token",
  {
    user: str("Token holder", { demandOption: true }),
    scope: str("Permission", { choices: ["read", "publish", "admin"], default: "read" }),
    days: int("Lifetime in days", 90),
    pkg: str("Limit to these packages", { array: true }),
  },
  (a) => {
    db.tokens.push({
      id: `tk${db.tokens.length + 1}`,
      label: a.label,
      user: a.user,
      scope: a.scope,
      expires: new Date(Date.parse(TODAY) + a.days * 864e5).toJSON().slice(0, 10),
      packages: (a.pkg ?? []).map((n) => find(n).name),
      revoked: false,
    });
    return db.tokens.at(-1);
  },
);
cmd("revoke-token <id>", "Revoke an access token", {}, (a) =>
  Object.assign(db.tokens.find((t) => t.id === a.id && !t.revoked) || fail(`no live token ${a.id}`), {
    revoked: true,
  }),
);
cmd(
  "downloads <pkg>",
  "Show a package's download counts",
  { ...RANGE, by: str("Break down by", { choices: ["day", "month", "version"] }) },
  (a) => {
    const list = counts(find(a.pkg), a),
      keys = a.by ? [...new Set(list.map((r) => r[a.by]))] : [];
    return [...keys.map((k) => `${k}\t${sum(list.filter((r) => r[a.by] === k))}`), `total\t${sum(list)}`];
  },
);
cmd(
  "top",
  "Rank packages by downloads",
  { ...RANGE, limit: { ...int("Number of packages", 5), alias: "n" } },
  (a) =>
    db.packages
      .map((p) => ({ name: p.name, downloads: sum(counts(p, a)) }))
      .sort((x, y) => y.downloads - x.downloads)
      .slice(0, a.limit),
);
cli.demandCommand(1).strict().help().parse();
