import { formHeld } from "../../lexicon/forms.ts";
import { choicesOf, formatsOf, isSwitch } from "../../lexicon/legend.ts";
import { isCommonplace } from "../../lexicon/parameters.ts";
import { isDated } from "../../lexicon/prose.ts";
import { namesOrdering, namesQuery } from "../../lexicon/roles.ts";
import { isStateWord } from "../../lexicon/values.ts";
import { verbOfCommand } from "../../lexicon/verbs.ts";
import { keyOf, wordsIn } from "../../lexicon/words.ts";
import { groupBy, perObject } from "../../memo.ts";
import type { Param } from "../../runtime/contract.ts";
import { nodeOf } from "../interface.ts";
import type { Asked } from "./command-names.ts";
import { VALUE, written } from "./command-shapes.ts";
import { type Reading, unrivalled } from "./hunch.ts";
import { parameterHunches } from "./parameters.ts";
import { type Site, type Survey, stemKey } from "./survey.ts";

// A name that may mean several commands, or says too little, is settled by a flag that only one of them has.

const MAX_RIVALS = 8;
const MAX_TEMPLATES = 300;
const FLAGS_EACH = 3;
const OTHER_NAMES_EACH = 3;

function tells(
  param: Param,
  site: Site,
  { word, weak }: Asked,
  { contract, argv, sites, sitesOf }: Survey,
): boolean {
  if (!site.complete || nodeOf(contract, "")?.flags.has(param.name) || formatsOf(param).length > 0)
    return false;
  if ((sitesOf.get(stemKey(param.name))?.length ?? 0) > Math.max(3, sites.length / 4)) return false;
  if (site.reads && !wordsIn(word).includes("list")) return false;
  if (isSwitch(param))
    return (
      argv &&
      site.reads &&
      (isStateWord(keyOf(param.name)) ||
        (/^--[a-z]{4,}ed$/.test(param.name) && !/detail|extend|sort|revers|nest|group/.test(param.name)))
    );
  if (choicesOf(param).length > 0) return !namesOrdering(param.name);
  // Any listing may be given a date, and anything that is added a `--note`.
  if (site.reads)
    return !isCommonplace(param.name) && !isDated(param) && !formHeld(param.name) && !namesQuery(param.name);
  return !weak || verbOfCommand(word) === "update" || !isCommonplace(param.name);
}

/** Each flag's names, ranked from its real one on. */
const namesIn = perObject((survey: Survey) =>
  perObject((site: Site): Reading<Param>[] => {
    const aliases = parameterHunches(site, survey).flatMap(({ rule, risk }) =>
      rule.type === "alias" && !risk ? rule : [],
    );
    return site.named.flatMap((meaning) => {
      const others = aliases.flatMap(({ from, to }) => (to === meaning.name ? from : []));
      return [meaning.name, ...others].map((word, rank) => ({ word, meaning, rank }));
    });
  }),
);

function templatesFor(rivals: Asked[], otherNames: number, survey: Survey): Asked[] {
  const readings = rivals.flatMap((asked) =>
    (survey.sitesByCommand.get(asked.meaning) ?? []).slice(0, 1).flatMap((site) =>
      namesIn(survey)(site).map(({ word, meaning: param, rank: place }) => {
        return { word, meaning: asked, rank: 0, param, place, site };
      }),
    ),
  );
  return unrivalled(readings).flatMap(({ word, meaning: asked, param, place, site }): Asked[] => {
    const telling = site.named.filter((one) => tells(one, site, asked, survey));
    // A flag that must be given is in every right call.
    const required = telling.filter((one) => one.required);
    const used = (required.length > 0 ? required : telling).slice(0, FLAGS_EACH);
    if (
      asked.hunch.risk ||
      place > (asked.weak && isCommonplace(word) ? 0 : otherNames) ||
      !used.includes(param)
    )
      return [];
    const value = isSwitch(param) ? undefined : VALUE;
    const from = written([asked.word, word, value], [], survey);
    const to = written([asked.meaning, param.name, value], [], survey);
    const rule = { type: "reshape", tool: survey.tool, from, to } as const;
    return [{ ...asked, distance: asked.distance + place / 2, hunch: { rule } }];
  });
}

/** `batch add … --style X` is `batch start`, and `batch add … --ingredient X` is `batch dose`. */
export function toldByFlags(names: Asked[], sure: ReadonlyMap<string, string>, survey: Survey): Asked[] {
  return [...groupBy(names, ({ word }) => word)]
    .flatMap(([word, same]) => {
      const rivals = [...groupBy(same, ({ meaning }) => meaning).values()].flatMap((some) =>
        some.slice(0, 1),
      );
      const usual = sure.get(word);
      // For JSON input, a template would conflict with the name's alias.
      if (rivals.length > MAX_RIVALS || (usual && (rivals.length === 1 || !survey.argv))) return [];
      // Only a real flag outweighs the name's usual meaning.
      return templatesFor(rivals, usual ? 0 : OTHER_NAMES_EACH, survey).filter(
        ({ meaning }) => meaning !== usual,
      );
    })
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_TEMPLATES);
}
