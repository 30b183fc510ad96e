import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson } from "../../calls/json.ts";
import { ageMs, fileKey, readIfThere, replaceFile } from "../files.ts";

const DAY_MS = 86_400_000;

const pathOf = (home: string, call: unknown): string => join(home, "notes", fileKey(canonicalJson(call)));

/** Keeps a note from the hook before a call for the hook after it. `call` is what both of them see. */
export function keepNote(home: string, call: unknown, note: string): void {
  try {
    replaceFile(pathOf(home, call), note);
    // A call that the user refused never comes back for its note.
    const folder = join(home, "notes");
    for (const name of readdirSync(folder))
      if (ageMs(join(folder, name)) > DAY_MS) rmSync(join(folder, name));
  } catch {
    // The user has seen the note already; only the model goes without.
  }
}

export function takeNote(home: string, call: unknown): string | null {
  const path = pathOf(home, call);
  const note = readIfThere(path);
  if (note !== null) rmSync(path, { force: true });
  return note;
}
