import { generateSigningKey } from "../../adapters/signature.ts";
import type { Db } from "../../db/db.ts";
import { randomId } from "../../digest.ts";
import type { Catalog } from "../../generated/prisma/client.ts";

/** The catalog's identity and signing key, made on first use. */
export async function readCatalog(db: Db): Promise<Catalog> {
  const found = await db.prisma.catalog.findFirst();
  if (found) return found;
  await db.prisma.catalog.createMany({
    data: { id: randomId("catalog"), ...generateSigningKey() },
    skipDuplicates: true,
  });
  return db.prisma.catalog.findFirstOrThrow();
}
