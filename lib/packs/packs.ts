import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "yaml";
import { readRulesFile } from "../exports/yaml.ts";
import { packagePath } from "../package-root.ts";
import type { Rule } from "../runtime/rule.ts";

export interface Pack {
  name: string;
  summary: string;
  /** How its tools are called. */
  form: "argv" | "json";
  rules: Rule[];
}

function readPack(file: string): Pack {
  // Every import waits for this, so the cases, which come last and are for tests, are not parsed.
  const [text = ""] = readFileSync(packagePath("packs", file), "utf8").split(/^cases:/m);
  const rules = readRulesFile(text).rules.map((rule) => ({ id: "", ...rule, revision: 1 }));
  const { summary, form = "argv" } = parse(text.slice(0, text.search(/^rules:/m)));
  return { name: basename(file, ".yaml"), summary, form, rules };
}

let packs: Pack[] | undefined;

export function shippedPacks(): Pack[] {
  packs ??= readdirSync(packagePath("packs"))
    .filter((file) => file.endsWith(".yaml"))
    .sort()
    .map(readPack);
  return packs;
}
