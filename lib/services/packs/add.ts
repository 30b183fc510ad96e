import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { rulesToYaml } from "../../exports/yaml.ts";
import { shippedPacks } from "../../packs/packs.ts";
import { importRules } from "../rules/import.ts";
import { ensureTools, loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { heldIds } from "./list.ts";

export const addPacks = verb({
  summary: "Propose the rules of packs; those that are there already stay as they are",
  needs: "decide",
  input: z.object({ names: z.array(z.string()).min(1) }),
  output: importRules.output,
  async run(context, { names }) {
    const packs = shippedPacks();
    const known = packs.map(({ name }) => name);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined)
      throw new SanchoError("not_found", `There is no pack "${unknown}". The packs are ${known.join(", ")}.`);
    const chosen = packs.filter(({ name }) => names.includes(name));
    const directory = await loadDirectory(context.db);
    await ensureTools(
      context.db,
      chosen.flatMap(({ rules, form }) => rules.map(({ tool }) => ({ ...directory(tool), form }))),
    );
    const rules = chosen.flatMap((pack) => pack.rules);
    // A rule that is there may have been edited, which the shipped text must not displace.
    const held = await heldIds(context.db, rules);
    const lacking = rules.filter(({ id }) => !held.has(id));
    return importRules(context, { text: rulesToYaml({ rules: lacking }) });
  },
});
