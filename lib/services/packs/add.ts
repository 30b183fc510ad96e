import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { rulesToYaml } from "../../exports/yaml.ts";
import { shippedPacks } from "../../packs/packs.ts";
import { importRules } from "../rules/import.ts";
import { verb } from "../verb.ts";

export const addPacks = verb({
  summary: "Propose the rules of packs; those that are there already keep their status",
  needs: "decide",
  input: z.object({ names: z.array(z.string()).min(1) }),
  output: importRules.output,
  async run(context, { names }) {
    const packs = shippedPacks();
    const known = packs.map(({ name }) => name);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined)
      throw new SanchoError("not_found", `There is no pack "${unknown}". The packs are ${known.join(", ")}.`);
    const rules = packs.flatMap((pack) => (names.includes(pack.name) ? pack.rules : []));
    return importRules(context, { text: rulesToYaml({ rules }) });
  },
});
