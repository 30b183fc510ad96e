import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { agentsMarkdown, type UnabsorbedPattern } from "../../exports/agents-md.ts";
import { regressionCases } from "../../exports/cases.ts";
import type { Exported } from "../../exports/exported.ts";
import { NATIVE_LIBRARIES, nativeAliases } from "../../exports/native.ts";
import { rulesToYaml } from "../../exports/yaml.ts";
import { plural } from "../../plural.ts";
import type { MistakeEvidence } from "../../rules/evidence.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { authorise, type Context } from "../context.ts";
import { loadMistakes } from "../rules/evidence.ts";
import { loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { releaseNumberSchema } from "./roll-back.ts";
import { bundleFile } from "./save.ts";
import { bundleOf, requireRelease } from "./stored.ts";

export const EXPORT_FORMATS = ["bundle", "yaml", "agents-md", "cases", ...NATIVE_LIBRARIES] as const;
type Format = (typeof EXPORT_FORMATS)[number];

const FILE_NAMES: Record<Format, string> = {
  bundle: "rules.json",
  yaml: "rules.yaml",
  "agents-md": "AGENTS.md",
  cases: "cases.json",
  clap: "aliases.rs",
  commander: "aliases.js",
  argparse: "aliases.py",
  click: "click_aliases.py",
  cobra: "aliases.go",
};

function onlyTool(bundle: Bundle, tool: string): Bundle {
  const rules = bundle.rules.filter((rule) => rule.tool === tool);
  if (rules.length === 0)
    throw new SanchoError("not_found", `Release ${bundle.release} has no rule for ${tool}.`);
  const names = rules.flatMap((rule) =>
    rule.type === "alias" && rule.of === "tool" ? [tool, rule.to] : [tool],
  );
  return { ...bundle, rules, tools: bundle.tools.filter(({ name }) => names.includes(name)) };
}

/** The patterns of which the bundle rewrites half the mistakes or fewer. */
function unabsorbed(db: Db, { rules }: Bundle, tool: string | undefined): Promise<UnabsorbedPattern[]> {
  const advising = rules.filter(({ type, observe }) => observe || type === "reject" || type === "hint");
  const absorbing = rules.filter((rule) => !advising.includes(rule)).map((rule) => rule.id);
  return db.rows(sql`
    SELECT p.tokens AS cost, (
        SELECT detail FROM mistakes WHERE pattern_id = p.id AND detail IS NOT NULL
        ORDER BY detail->'fix'->>'replacement' = p.replacement IS NOT TRUE, detail->>'allowed' IS NULL,
          call_id, ordinal LIMIT 1) AS example,
      ARRAY(SELECT rule_id FROM rule_patterns WHERE pattern_id = p.id) AS rules
    FROM patterns p JOIN tools t ON t.id = p.tool_id
    WHERE EXISTS (SELECT FROM mistakes WHERE pattern_id = p.id AND detail IS NOT NULL) AND p.status <> 'dismissed' AND ${tool ? sql`t.name = ${tool}` : sql`true`}
      AND 0.5 >= (
        SELECT coalesce(sum(share), 0) FROM rule_patterns WHERE pattern_id = p.id AND rule_id = ANY(${absorbing}))
    ORDER BY p.tokens DESC, p.id LIMIT 200`);
}

async function mistakesOf(db: Db, bundle: Bundle): Promise<MistakeEvidence[]> {
  const directory = await loadDirectory(db);
  const lists = [];
  for (const { name } of bundle.tools) lists.push(await loadMistakes(db, directory(name)));
  return lists.flat();
}

async function render(context: Context, format: Format, bundle: Bundle, tool?: string): Promise<Exported> {
  const { db } = context;
  const plain = (text: string) => ({ text, notes: [] });
  if (format === "bundle") return plain(await bundleFile(db, bundle));
  if (format === "yaml") return plain(rulesToYaml(bundle));
  if (format === "agents-md" || format === "cases") {
    // These two quote the logs, which a token for bundles may not read.
    authorise(context, "read");
    return format === "cases"
      ? regressionCases(await mistakesOf(db, bundle), bundle)
      : agentsMarkdown({ patterns: await unabsorbed(db, bundle, tool), rules: bundle.rules });
  }
  const servers = await db.prisma.tool.findMany({ where: { form: "json" }, select: { name: true } });
  const { code, skipped } = nativeAliases(
    bundle.rules,
    format,
    servers.map(({ name }) => name),
  );
  const count = `Left out: ${skipped.length} of ${plural(bundle.rules.length, "rule")}, which the file's end lists.`;
  return {
    text: code,
    notes: skipped.length > 0 ? [count, ...new Set(skipped.map(({ reason }) => reason))] : [],
  };
}

export const exportRelease = verb({
  summary: "A release, by default the current one, as the text of a file",
  needs: "bundles",
  input: z.object({
    format: z.enum(EXPORT_FORMATS).default("bundle"),
    tool: z.string().optional(),
    release: releaseNumberSchema.optional(),
  }),
  output: z.object({ name: z.string(), text: z.string(), notes: z.array(z.string()) }),
  async run(context, { format, tool, release: number }) {
    const release = await requireRelease(context.db, number);
    const name = FILE_NAMES[format];
    if (format === "bundle" && !tool) return { name, text: release.bundle, notes: [] };
    const toolName = tool && (await loadDirectory(context.db))(tool).name;
    const bundle = toolName ? onlyTool(bundleOf(release), toolName) : bundleOf(release);
    return { name, ...(await render(context, format, bundle, toolName)) };
  },
});
