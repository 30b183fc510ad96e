import { randomBytes } from "node:crypto";
import { z } from "zod";
import { readConfig } from "../../config.ts";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import type { Invitation as Stored } from "../../generated/prisma/client.ts";
import { pageById, pageInput, pageOf } from "../page.ts";
import { asOutput, verb } from "../verb.ts";
import { hashSecret, hasTeam } from "./actors.ts";
import { emailSchema, refuseMember } from "./people.ts";
import { ROLES } from "./roles.ts";

const VALID_FOR_MS = 7 * 24 * 60 * 60 * 1000;

const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  reset: z.boolean(),
  author: z.string(),
  expiresAt: z.iso.datetime(),
});

export type Invitation = z.output<typeof invitationSchema>;

export const toInvitation = (stored: Stored): Invitation =>
  asOutput(invitationSchema, { ...stored, reset: stored.userId !== null });

export const listInvitations = verb({
  summary: "The invitations that have not been used",
  needs: "admin",
  input: z.object(pageInput),
  output: pageOf(invitationSchema),
  run: ({ db }, page) =>
    pageById(page, async (args) => (await db.prisma.invitation.findMany(args)).map(toInvitation)),
});

export const invite = verb({
  summary: "Make a link that works once, within 7 days: to join, or with `reset` to choose a new password",
  needs: "admin",
  input: z.object({
    email: emailSchema,
    role: z.enum(ROLES).default("viewer"),
    reset: z.boolean().default(false),
  }),
  output: invitationSchema.extend({
    link: z.string().describe("Shown this once. Only a path, unless SANCHO_PUBLIC_URL is set."),
  }),
  async change({ db, audit, actor }, { email, role, reset }) {
    if (!(await hasTeam(db)))
      throw new SanchoError("conflict", "Make the first admin with `sancho admin create` before inviting.");
    if (!reset) await refuseMember(db, email);
    const user = await db.prisma.user.findUnique({ where: { email } });
    if (reset && !user) throw new SanchoError("not_found", `${email} is not in the team.`);
    const code = randomBytes(24).toString("base64url");
    await db.prisma.invitation.deleteMany({ where: { email } });
    const stored = await db.prisma.invitation.create({
      data: {
        id: randomId("inv"),
        hash: hashSecret(code),
        email,
        role: user?.role ?? role,
        userId: user?.id,
        authorId: actor.id,
        author: actor.name,
        expiresAt: new Date(Date.now() + VALID_FOR_MS),
      },
    });
    audit(reset ? "invitation.reset" : "invitation.create", stored.id, { email, role: stored.role });
    return { ...toInvitation(stored), link: `${readConfig().publicUrl ?? ""}/join?code=${code}` };
  },
});

export const revokeInvitation = verb({
  summary: "Stop an invitation's link from working",
  needs: "admin",
  input: z.object({ id: z.string() }),
  output: z.object({}),
  async change({ db, audit }, { id }) {
    const stored = await db.prisma.invitation.findUnique({ where: { id } });
    if (!stored) throw new SanchoError("not_found", `There is no invitation ${id}.`);
    await db.prisma.invitation.delete({ where: { id } });
    audit("invitation.revoke", id, { email: stored.email });
    return {};
  },
});
