import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "yaml";
import { readRulesFile } from "../exports/yaml.ts";
import { packagePath } from "../package-root.ts";
import type { Rule } from "../runtime/rule.ts";

export interface Pack {
  name: string;
  summary: string;
  /** A rules file. */
  text: string;
  rules: Rule[];
}

function readPack(file: string): Pack {
  const text = readFileSync(packagePath("packs", file), "utf8");
  const rules = readRulesFile(text).rules.map((rule) => ({ id: "", ...rule, revision: 1 }));
  return { name: basename(file, ".yaml"), summary: parse(text).summary, text, rules };
}

let packs: Pack[] | undefined;

export function shippedPacks(): Pack[] {
  packs ??= readdirSync(packagePath("packs"))
    .filter((file) => file.endsWith(".yaml"))
    .sort()
    .map(readPack);
  return packs;
}
