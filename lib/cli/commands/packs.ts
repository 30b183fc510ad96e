import type { z } from "zod";
import { describeSavings, isOffered } from "../../packs/offer.ts";
import { plural } from "../../plural.ts";
import type { listPacks } from "../../services/packs/list.ts";
import { type Backend, withBackend } from "../backend.ts";
import { note, type Result, table } from "../output.ts";

type Listed = z.output<typeof listPacks.output>["items"];

async function fetchPacks({ api, settle }: Backend): Promise<Listed> {
  await settle();
  return (await api("GET /packs", {})).items;
}

function resultOf(packs: Listed): Result {
  const rows = packs.map((pack) => [
    pack.name,
    pack.rules,
    pack.added ? "yes" : "no",
    pack.absorbed,
    pack.answered,
    pack.summary,
  ]);
  return { value: packs, text: table(["PACK", "RULES", "ADDED", "ABSORBS", "ANSWERS", "FOR"], rows) };
}

export const listPacksCommand = (): Promise<Result> => withBackend(fetchPacks).then(resultOf);

export async function addPacksCommand(names: string[]): Promise<Result> {
  const packs = await withBackend(async (backend) => {
    const { added, changed } = await backend.api("POST /packs/add", { names });
    note(`Proposed ${plural(added + changed, "rule")}.`);
    if (added + changed > 0)
      note(
        "They await approval in the dashboard, or by `sancho rules list --status proposed` and `sancho rules approve ID…`.",
      );
    return fetchPacks(backend);
  });
  return resultOf(packs.filter(({ name }) => names.includes(name)));
}

/** What to say after an import of the packs that match and have not been added. */
export async function packOffers({ api }: Backend): Promise<string[]> {
  // An ingest token may not read the catalog, and an older dashboard has no packs: the import stands either way.
  const { items } = await api("GET /packs", {}).catch(() => ({ items: [] }));
  const offered = items.filter(isOffered);
  if (offered.length === 0) return [];
  const lines = offered.map((pack) => `  ${pack.name} ${describeSavings(pack)}.`);
  const names = offered.map(({ name }) => name).join(" ");
  return ["Packs that match the catalog:", ...lines, `\`sancho packs add ${names}\` proposes their rules.`];
}
