import { randomBytes } from "node:crypto";
import { z } from "zod";
import { DAY_MS } from "../../db/days.ts";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import type { Token as Stored } from "../../generated/prisma/client.ts";
import type { Actor } from "../context.ts";
import { can, OWNER } from "../context.ts";
import { pageById, pageInput, pageOf } from "../page.ts";
import { asOutput, verb } from "../verb.ts";
import { hashSecret } from "./actors.ts";
import { nameSchema } from "./people.ts";
import { SCOPES, tokenPermissions } from "./roles.ts";

const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  ending: z.string(),
  scopes: z.array(z.enum(SCOPES)),
  maker: z.string(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable(),
  usedAt: z.iso.datetime().nullable(),
});

export type Token = z.output<typeof tokenSchema>;

const toToken = (stored: Stored, maker: string): Token => asOutput(tokenSchema, { ...stored, maker });

const withinReach = (actor: Actor): { userId?: string } =>
  can({ actor }, "admin") ? {} : { userId: actor.id };

export const listTokens = verb({
  summary: "One's own tokens; for an admin, everyone's",
  needs: "account",
  input: z.object(pageInput),
  output: pageOf(tokenSchema),
  run: (context, page) =>
    pageById(page, async (args) => {
      const where = { ...args.where, ...withinReach(context.actor) };
      const tokens = await context.db.prisma.token.findMany({ ...args, where, include: { user: true } });
      return tokens.map((token) => toToken(token, (token.user ?? OWNER).name));
    }),
});

export const createToken = verb({
  summary: "Make a token, which never does more than its maker's present role allows",
  needs: "account",
  input: z.object({
    name: nameSchema,
    scopes: z.array(z.enum(SCOPES)).min(1, "Choose at least one"),
    days: z.int().min(1).max(3650).optional().describe("Until it expires; without it, it never does."),
  }),
  output: tokenSchema.extend({ secret: z.string().describe("Shown this once.") }),
  async change({ db, audit, actor }, { name, scopes: asked, days }) {
    const scopes = SCOPES.filter((scope) => asked.includes(scope));
    const beyond = scopes.find((scope) => tokenPermissions([scope], actor.permissions).length === 0);
    if (beyond) throw new SanchoError("forbidden", `The scope ${beyond} is beyond ${actor.name}'s role.`);
    const secret = `sancho_${randomBytes(24).toString("hex")}`;
    const stored = await db.prisma.token.create({
      data: {
        id: randomId("tok"),
        name,
        scopes,
        hash: hashSecret(secret),
        ending: secret.slice(-4),
        userId: actor.id === OWNER.id ? null : actor.id,
        expiresAt: days ? new Date(Date.now() + days * DAY_MS) : null,
      },
    });
    audit("token.create", stored.id, { name, scopes });
    return { ...toToken(stored, actor.name), secret };
  },
});

export const revokeToken = verb({
  summary: "Stop a token from working, at once",
  needs: "account",
  input: z.object({ id: z.string() }),
  output: z.object({}),
  async change({ db, audit, actor }, { id }) {
    const token = await db.prisma.token.findFirst({ where: { id, ...withinReach(actor) } });
    if (!token) throw new SanchoError("not_found", `There is no token ${id} that you may revoke.`);
    await db.prisma.token.delete({ where: { id } });
    audit("token.revoke", id, { name: token.name });
    return {};
  },
});
