import { z } from "zod";
import type { Category } from "../../diagnose/mistake.ts";
import { SanchoError } from "../../errors.ts";
import { writeBrief } from "../../exports/brief.ts";
import { inlineCode } from "../../exports/markdown.ts";
import { plural } from "../../plural.ts";
import { commonest, costOf, sessionsOf } from "../../redesign/item.ts";
import { itemFor, subjectOf } from "../../redesign/redesign.ts";
import { verb } from "../verb.ts";
import { briefOf, savingOf } from "./list.ts";
import { loadObserved } from "./observed.ts";

export const patternBrief = verb({
  summary:
    "A pattern as Markdown for whoever changes the tool: what to change, examples and regression cases",
  needs: "read",
  input: z.object({ id: z.string() }),
  output: z.object({ brief: z.string() }),
  async run({ db }, { id }) {
    const row = await db.prisma.pattern.findUnique({
      where: { id },
      include: { tool: { select: { id: true, name: true } } },
    });
    if (!row) throw new SanchoError("not_found", `There is no pattern ${id}.`);
    const { tool } = row;
    const category = (row.categoryOverride ?? row.category) as Category;
    const evidence = await loadObserved(db, tool);
    const mistakes = evidence.mistakes.filter(({ pattern }) => pattern === (row.mergedIntoId ?? id));
    const item = itemFor({ category, mistakes }, evidence);
    if (item) return { brief: briefOf(item, tool.name) };
    const subject = subjectOf(mistakes) || inlineCode(row.wrong || tool.name);
    const right = commonest(mistakes.flatMap(({ fix }) => fix?.replacement ?? []))?.text;
    const cure =
      row.kind === "missing_required"
        ? `Let callers leave out ${subject}`
        : `Accept ${subject} as callers write it${right ? `, for ${inlineCode(right)}` : ""}`;
    const change =
      category === "impossible"
        ? `Build ${subject}, or make the error say that it cannot be done.`
        : `${cure}, or make the error show the call that works.`;
    const seen = `The logs hold this mistake ${plural(mistakes.length, "time")}, in ${plural(sessionsOf(mistakes).length, "session")}.`;
    const paragraphs = [
      change,
      mistakes.length > 0 ? `${seen} It cost ${savingOf(costOf(mistakes))}.` : seen,
    ];
    const proof = category === "impossible" ? "works" : "same";
    return {
      brief: writeBrief({ title: `A change to ${inlineCode(tool.name)}`, paragraphs, mistakes, proof }),
    };
  },
});
