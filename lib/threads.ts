import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { packagePath } from "./package-root.ts";

/** Starts `NAME.worker` beside the calling module: its bundle when built, its source under tests and benchmarks. */
export function startThread(name: string, callerUrl: string, workerData: unknown): Worker {
  if (!callerUrl.endsWith(".ts")) return new Worker(new URL(`${name}.worker.js`, callerUrl), { workerData });
  const loader = pathToFileURL(packagePath("node_modules/tsx/dist/esm/api/index.mjs"));
  const source = new URL(`${name}.worker.ts`, callerUrl);
  const load = `import(${JSON.stringify(loader)}).then((tsx) => (tsx.register(), import(${JSON.stringify(source)})))`;
  return new Worker(load, { eval: true, workerData, execArgv: [] });
}
