import { spawn } from "node:child_process";
import { type ServeOptions, serve } from "../../api/server/serve.ts";
import { noteWaiting } from "../backend.ts";
import { note } from "../output.ts";
import { runUntilSignal } from "../signals.ts";

function openBrowser(url: string): void {
  const opener = { darwin: "open", win32: "explorer" }[process.platform as string] ?? "xdg-open";
  // The address is printed as well, so a computer with no browser loses nothing.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

export async function serveCommand(
  options: Omit<ServeOptions, "onWait"> & { open?: boolean; mcp?: boolean },
): Promise<void> {
  if (options.mcp) return (await import("./serve-mcp.ts")).serveMcp();
  const { url, stop } = await serve({ ...options, onWait: noteWaiting });
  const running = runUntilSignal(stop);
  note(`Sancho is running at ${url}`);
  if (options.open && !process.env.CI) openBrowser(url);
  await running;
}
