import { z } from "zod";
import { signBundle } from "../../adapters/signature.ts";
import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { settlePatterns } from "../patterns/lifecycle.ts";
import { readCatalog } from "../settings/catalog.ts";

export const publishedSchema = z.object({ version: z.number(), rules: z.number() });

export async function bundleFile(db: Db, { signature: _earlier, ...bundle }: Bundle): Promise<string> {
  return `${canonicalJson(signBundle(bundle, (await readCatalog(db)).privateKey), 2)}\n`;
}

interface Occasion {
  author: string;
  note: string;
  rollbackOf?: number;
}

/** Call it under the catalog's lock, which is what makes release numbers unique and gapless. */
export async function saveRelease(
  db: Db,
  bundle: Bundle,
  occasion: Occasion,
): Promise<z.output<typeof publishedSchema>> {
  const { release: number, rules } = bundle;
  const lastCallId = (await db.prisma.call.aggregate({ _max: { id: true } }))._max.id ?? 0;
  await db.prisma.release.create({
    data: { number, lastCallId, ...occasion, bundle: await bundleFile(db, bundle) },
    select: { number: true },
  });
  await db.prisma.releaseRule.createMany({
    data: rules.map(({ id, revision }) => ({ releaseNumber: number, ruleId: id, revision })),
  });
  const tools = await db.prisma.tool.findMany({ where: { rules: { some: {} } }, select: { id: true } });
  await settlePatterns(
    db,
    tools.map((tool) => tool.id),
  );
  return { version: number, rules: rules.length };
}
