import { canonicalJson, compareText } from "../../calls/json.ts";
import { ROUTERS } from "../../calls/router.ts";
import { contractFor } from "../../contracts/subset.ts";
import type { Db } from "../../db/db.ts";
import { digest } from "../../digest.ts";
import { acceptedBy, hidesChoices } from "../../rules/accepted.ts";
import { BUNDLE_FORMAT, type Bundle, type BundleTool } from "../../runtime/bundle.ts";
import { evidenceFor, loadEvidence } from "../rules/evidence.ts";
import { loadApproved } from "../rules/stored.ts";
import { readCatalog } from "../settings/catalog.ts";
import { loadContracts } from "../tools/contracts.ts";

export async function nextReleaseNumber(db: Db): Promise<number> {
  return ((await db.prisma.release.aggregate({ _max: { number: true } }))._max.number ?? 0) + 1;
}

/** Names a draft as it is shown: its number and its rules. Contracts are left out, since imports change them unasked. */
export function draftDigest({ release, rules }: Pick<Bundle, "release" | "rules">): string {
  const revisions = rules.map(({ id, revision }) => `${id}@${revision}`);
  return digest(canonicalJson([release, ...revisions.sort()]));
}

/** What publishing now would give, unsigned; or what it would with the `tried` rules. */
export async function draftBundle(db: Db, tried?: Bundle["rules"]): Promise<Bundle> {
  const rules = tried ?? (await loadApproved(db));
  const contracts = await loadContracts(db);
  // The tool that another is renamed to brings its contract too.
  const wanted = rules.flatMap((rule) =>
    rule.type === "alias" && rule.of === "tool" ? [rule.tool, rule.to] : [rule.tool],
  );
  const rows = await db.prisma.tool.findMany({
    where: { name: { in: [...new Set(wanted)] } },
    select: { id: true, name: true, names: true, form: true },
  });
  const accepted = new Map<string, string[]>();
  for (const tool of rows) {
    if (!rules.some((rule) => rule.type === "forgive" && rule.tool === tool.name)) continue;
    const tallied = await evidenceFor(db, tool, []);
    accepted.set(tool.name, acceptedBy(hidesChoices(tallied) ? await loadEvidence(db, tool) : tallied));
  }
  const tools = rows.map(({ name, names }): BundleTool => {
    const contract = contracts.get(name);
    const others = names
      .sort((a, b) => compareText(a.name, b.name) || compareText(a.project, b.project))
      .map((other) => ({ name: other.name, ...(other.project && { project: other.project }) }));
    return {
      name,
      ...(others.length > 0 && { names: others }),
      ...(accepted.get(name)?.length && { accepted: accepted.get(name) }),
      ...(contract && {
        contract: contractFor(
          contract,
          rules.filter((rule) => rule.tool === name),
        ),
      }),
    };
  });
  return {
    format: BUNDLE_FORMAT,
    catalog: (await readCatalog(db)).id,
    release: await nextReleaseNumber(db),
    tools: tools.sort((a, b) => compareText(a.name, b.name)),
    rules,
    ...(rows.some(({ name, form }) => (contracts.get(name)?.form ?? form) !== "argv") && {
      routers: ROUTERS,
    }),
  };
}
