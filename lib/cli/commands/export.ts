import { SanchoError } from "../../errors.ts";
import { EXPORT_FORMATS } from "../../services/releases/export.ts";
import { withBackend } from "../backend.ts";
import { note, write } from "../output.ts";

// What people guess first.
const SPELLINGS: Record<string, string> = {
  json: "bundle",
  yml: "yaml",
  agents: "agents-md",
  markdown: "agents-md",
  md: "agents-md",
};

export async function exportCommand(options: {
  format: string;
  tool?: string;
  release?: number;
}): Promise<void> {
  const format = EXPORT_FORMATS.find((name) => name === (SPELLINGS[options.format] ?? options.format));
  if (!format)
    throw new SanchoError(
      "usage",
      `There is no format ${options.format}; choose from ${EXPORT_FORMATS.join(", ")}.`,
    );
  const { text, notes } = await withBackend(({ api }) =>
    api("GET /releases/export", { format, tool: options.tool, release: options.release }),
  );
  for (const line of notes) note(line);
  await write(text);
}
