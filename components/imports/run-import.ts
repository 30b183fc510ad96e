import { api, readAnswer } from "@/lib/api/client.ts";
import { messageOf } from "@/lib/errors.ts";
import type { ImportReport } from "@/lib/services/imports/get.ts";
import { href } from "../ui/href.ts";
import { createStore } from "../ui/store.ts";
import { isRunning } from "./import-progress.tsx";
import { labelOf, type PickedFile } from "./picked-files.ts";

export interface ImportRun {
  running: boolean;
  /** Null until the server first answers. */
  report: ImportReport | null;
  error: string | null;
}

/** This tab's latest import. It lives outside React, so an upload goes on while one looks at other pages. */
export const importRun = createStore<ImportRun | null>(null);

const POLL_MS = 400;
const AT_ONCE = 2;

async function upload(id: string, files: PickedFile[]): Promise<void> {
  const queue = files.values();
  const failures: string[] = [];
  const send = async (): Promise<void> => {
    for (const { name, file } of queue) {
      await fetch(href(`/api/v1/imports/${id}/files`, { name }), { method: "PUT", body: file })
        .then(readAnswer)
        .catch((error: unknown) => failures.push(`${name} was not imported: ${messageOf(error)}`));
    }
  };
  const warn = (event: Event): void => event.preventDefault();
  window.addEventListener("beforeunload", warn);
  await Promise.all(Array.from({ length: AT_ONCE }, send));
  window.removeEventListener("beforeunload", warn);
  const more = failures.length > 1 ? ` Nor were ${failures.length - 1} more.` : "";
  await api("POST /imports/{id}/finish", { id, error: failures[0] && failures[0].slice(0, 900) + more });
}

async function follow(id: string): Promise<ImportReport> {
  for (;;) {
    const report = await api("GET /imports/{id}", { id });
    if (!isRunning(report)) return report;
    importRun.set({ running: true, report, error: null });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

export type ImportSource = "computer" | "demo" | Promise<PickedFile[]>;

async function perform(source: ImportSource): Promise<ImportReport> {
  if (typeof source === "string") return follow((await api(`POST /imports/${source}`, {})).id);
  const files = await source;
  if (files.length === 0) throw new Error("That holds no files.");
  const bytesTotal = files.reduce((sum, { file }) => sum + file.size, 0);
  const { id } = await api("POST /imports", { label: labelOf(files), bytesTotal });
  const [report] = await Promise.all([follow(id), upload(id, files)]);
  return report;
}

/** Imports, and keeps `importRun` up to date. Gives the report, unless it could not be had. */
export async function runImport(source: ImportSource): Promise<ImportReport | null> {
  importRun.set({ running: true, report: null, error: null });
  try {
    const report = await perform(source);
    importRun.set({ running: false, report, error: null });
    return report;
  } catch (error) {
    importRun.set({ running: false, report: null, error: messageOf(error) });
    return null;
  }
}
