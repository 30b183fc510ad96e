import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { SanchoError } from "../../errors.ts";
import type { Role } from "../../services/team/roles.ts";
import { textOf } from "../../text.ts";
import { withBackend } from "../backend.ts";
import { note, type Result } from "../output.ts";

async function askPassword(): Promise<string> {
  // What is typed is echoed to nowhere.
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  const lines = terminal[Symbol.asyncIterator]();
  const ask = async (question: string): Promise<string> => {
    process.stderr.write(question);
    const { value, done } = await lines.next();
    process.stderr.write("\n");
    if (done) throw new SanchoError("invalid", "No password was given.");
    return value;
  };
  try {
    const password = await ask("Password: ");
    if (password !== (await ask("Once more: ")))
      throw new SanchoError("invalid", "The two passwords differ.");
    return password;
  } finally {
    terminal.close();
  }
}

export async function createAdminCommand(email: string, options: { name?: string }): Promise<Result> {
  const password = process.stdin.isTTY
    ? await askPassword()
    : textOf(await buffer(process.stdin)).replace(/\r?\n$/, "");
  const name = options.name ?? email.split("@")[0] ?? email;
  const admin = await withBackend(({ api }) => api("POST /admins", { email, name, password }));
  return { value: admin, text: `${admin.email} is an admin, and the dashboard asks everyone to sign in.` };
}

export async function inviteCommand(
  email: string,
  { role, reset }: { role?: Role; reset?: boolean },
): Promise<Result> {
  const invitation = await withBackend(async ({ api, remote }) => {
    const made = await api("POST /invitations", { email, role, reset });
    return { ...made, link: remote ? new URL(made.link, remote.url).href : made.link };
  });
  if (invitation.link.startsWith("/"))
    note("Put the dashboard's address before this, or set SANCHO_PUBLIC_URL.");
  return { value: invitation, text: invitation.link };
}
