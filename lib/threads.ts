import { pathToFileURL } from "node:url";
import * as threads from "node:worker_threads";
import { packagePath } from "./package-root.ts";

// Looked up by name, or Next would try to bundle every file that a thread might run.
const Thread: typeof threads.Worker = Reflect.get(threads, "Worker");

/** Starts `NAME.worker` beside the calling module: its bundle when built, its source under tests and benchmarks. */
export function startThread(name: string, callerUrl: string, workerData: unknown): threads.Worker {
  const bundle = `${name}.worker.js`;
  if (process.env.NEXT_RUNTIME) return new Thread(packagePath("dist", "cli", bundle), { workerData });
  const beside = (file: string): URL => new URL(callerUrl.replace(/[^/]*$/, file));
  if (!callerUrl.endsWith(".ts")) return new Thread(beside(bundle), { workerData });
  const loader = JSON.stringify(pathToFileURL(packagePath("node_modules/tsx/dist/esm/api/index.mjs")));
  const source = JSON.stringify(beside(`${name}.worker.ts`));
  const load = `import(${loader}).then((tsx) => (tsx.register(), import(${source})))`;
  return new Thread(load, { eval: true, workerData, execArgv: [] });
}
