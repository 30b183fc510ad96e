import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import type { User } from "../../generated/prisma/client.ts";
import { change } from "../change.ts";
import { pageById, pageInput, pageOf } from "../page.ts";
import { lastActor, staleError, wasAndIs } from "../stale.ts";
import { asOutput, verb } from "../verb.ts";
import { refuseTakenName } from "./names.ts";
import { passwordCredential, passwordSchema, setCredential } from "./password.ts";
import { ROLES } from "./roles.ts";

export const emailSchema = z.string().trim().toLowerCase().max(254).check(z.email("Give an email address"));
export const nameSchema = z.string().trim().min(1, "Give a name").max(100);

const personSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: z.enum(ROLES),
  createdAt: z.iso.datetime(),
});

export type Person = z.output<typeof personSchema>;

const toPerson = (user: User): Person => asOutput(personSchema, user);

export async function refuseMember(db: Db, email: string): Promise<void> {
  if (await db.prisma.user.findUnique({ where: { email } }))
    throw new SanchoError("conflict", `${email} is in the team already.`);
}

/** Readies a person for losing their role: an admin must remain, and the links that they made stop working. */
async function stepDown(db: Db, id: string): Promise<User> {
  const user = await db.prisma.user.findUnique({ where: { id } });
  if (!user) throw new SanchoError("not_found", `There is no person ${id}.`);
  if ((await db.prisma.user.count({ where: { role: "admin", id: { not: id } } })) === 0)
    throw new SanchoError("conflict", `${user.name} is the only admin; make another first.`);
  await db.prisma.invitation.deleteMany({ where: { authorId: id } });
  return user;
}

export const listPeople = verb({
  summary: "The people in the team",
  needs: "admin",
  input: z.object(pageInput),
  output: pageOf(personSchema),
  run: ({ db }, page) => pageById(page, async (args) => (await db.prisma.user.findMany(args)).map(toPerson)),
});

export const createAdmin = verb({
  summary: "Make an admin; the first one turns sign-in on",
  needs: "admin",
  input: z.object({ email: emailSchema, name: nameSchema, password: passwordSchema }),
  output: personSchema,
  async run(context, { email, name, password }) {
    const credential = await passwordCredential(password);
    return change(context, async (db, audit) => {
      await refuseMember(db, email);
      await refuseTakenName(db, name);
      await db.prisma.invitation.deleteMany({ where: { email } });
      const user = await db.prisma.user.create({ data: { id: randomId("u"), email, name, role: "admin" } });
      await setCredential(db, user.id, credential);
      audit("person.create", user.id, { email, role: user.role });
      return toPerson(user);
    });
  },
});

export const setRole = verb({
  summary: "Change a person's role, and with it what their tokens may do",
  needs: "admin",
  input: z.object({ id: z.string(), role: z.enum(ROLES), seen: z.enum(ROLES).optional() }),
  output: personSchema,
  async change({ db, audit }, { id, role, seen }) {
    const now = seen && (await db.prisma.user.findUnique({ where: { id } }));
    if (now && now.role !== seen && now.role !== role)
      throw staleError(await lastActor(db, id), `the role of ${now.name}`, wasAndIs(seen, now.role));
    if (role !== "admin") await stepDown(db, id);
    const [user] = await db.prisma.user.updateManyAndReturn({ where: { id }, data: { role } });
    if (!user) throw new SanchoError("not_found", `There is no person ${id}.`);
    audit("person.role", id, { email: user.email, role });
    return toPerson(user);
  },
});

export const removePerson = verb({
  summary: "Remove a person, with their sign-ins and tokens; what they did stays in the history",
  needs: "admin",
  input: z.object({ id: z.string() }),
  output: z.object({}),
  async change({ db, audit }, { id }) {
    const { email, name } = await stepDown(db, id);
    const held = await db.prisma.pattern.updateManyAndReturn({
      where: { assignee: name },
      data: { assignee: null },
      select: { id: true },
    });
    for (const pattern of held) audit("pattern.assign", pattern.id, { assignee: null });
    await db.prisma.user.delete({ where: { id } });
    audit("person.remove", id, { email });
    return {};
  },
});
