import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import { createRedactor } from "../../logs/redact.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { closed } from "../../trials/dry/interface.ts";
import { draftBundle, draftDigest } from "../releases/draft-bundle.ts";
import { releaseNumberSchema } from "../releases/roll-back.ts";
import { bundleOf, currentRelease, requireRelease } from "../releases/stored.ts";
import { readSettings } from "../settings/settings.ts";
import { loadContracts } from "../tools/contracts.ts";
import { loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { readTrial, trialSchema } from "./read.ts";

const label = z.string().min(1).max(1000);
const rulesSchema = z.union([z.enum(["none", "draft", "current"]), releaseNumberSchema]);

async function bundleFor(db: Db, rules: z.output<typeof rulesSchema>): Promise<Bundle | null> {
  if (rules === "none") return null;
  if (rules === "draft") return draftBundle(db);
  const release = await (rules === "current" ? currentRelease(db) : requireRelease(db, rules));
  return release && bundleOf(release);
}

async function contractToTry(db: Db, tool: string): Promise<string> {
  const contract = (await loadContracts(db)).get(tool);
  if (contract?.form === "argv" || contract?.form === "json") return JSON.stringify(closed(contract));
  throw new SanchoError(
    "invalid",
    contract
      ? `A dry trial needs a command line or an MCP server, and ${tool} is an HTTP or GraphQL API.`
      : `A dry trial needs a contract for ${tool}; draft one under Tools, or use \`sancho contract add\`.`,
  );
}

export const openTrial = verb({
  summary:
    "Open the record of a trial that a command line is about to run, and give it the rules; this runs nothing",
  needs: "triage",
  input: z.object({
    name: label,
    tool: label,
    agent: label,
    harness: label,
    model: label.optional(),
    dry: z.boolean().default(false),
    rules: rulesSchema,
    planned: z.int32().min(1),
    /** The seconds that may pass between two reports. */
    patience: z.int32().min(1),
    /** A trial that it will be judged by, which must be of the same tool. */
    compare: z.string().optional(),
  }),
  output: z.object({
    trial: trialSchema,
    bundle: z.string().nullable(),
    /** How many of the bundle's rules are for this tool. */
    rules: z.number(),
    /** For a dry trial. */
    contract: z.string().nullable(),
  }),
  async change({ db, audit, actor }, { rules, compare, ...input }) {
    const redact = createRedactor((await readSettings(db)).redactTerms);
    const { name: tool } = (await loadDirectory(db))(redact.label(input.tool));
    const other = compare === undefined ? tool : (await readTrial(db, compare)).tool;
    if (other !== tool) throw new SanchoError("invalid", `Trial ${compare} is of ${other}, not of ${tool}.`);
    const contract = input.dry ? await contractToTry(db, tool) : null;
    const bundle = await bundleFor(db, rules);
    const { id, bundle: text } = await db.prisma.trial.create({
      data: {
        ...input,
        id: randomId("t"),
        name: redact.label(input.name),
        agent: redact.label(input.agent),
        harness: redact.label(input.harness),
        model: input.model && redact.label(input.model),
        tool,
        contract,
        rules: bundle ? (rules === "draft" ? "draft" : "release") : "none",
        release: bundle?.release,
        digest: bundle && draftDigest(bundle),
        bundle: bundle && JSON.stringify(bundle),
        author: actor.name,
      },
    });
    audit("trial.start", id);
    const own = bundle?.rules.filter((rule) => rule.tool === tool) ?? [];
    return { trial: await readTrial(db, id), bundle: text, rules: own.length, contract };
  },
});
