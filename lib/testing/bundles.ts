import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export const conformance = JSON.parse(
  readFileSync(resolve(import.meta.dirname, "../../public/conformance.json"), "utf8"),
);

/** A bundle for one tool, `t`. Rules are numbered r0, r1 and so on. */
export function bundleFor(rules, contract?) {
  return {
    format: 1,
    catalog: "test",
    release: 3,
    tools: [{ name: "t", ...(contract && { contract }) }],
    rules: rules.map((rule, at) => ({ id: `r${at}`, revision: 1, tool: "t", ...rule })),
  };
}
