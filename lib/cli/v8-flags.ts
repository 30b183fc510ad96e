import { setFlagsFromString } from "node:v8";

/** A later Node has no such flag, and would say so on stderr. */
const interruptBudget = (bytes: number): string[] =>
  process.versions.node.startsWith("20.") ? [`--interrupt-budget=${bytes}`] : [];

export const V8_FLAGS = [
  // Reading logs keeps every core busy, and the collector's helper threads then spin more than they collect.
  "--no-parallel-scavenge",
  // A command runs little of PGlite's and Prisma's WebAssembly, and checking all of it is a tenth of its start.
  "--wasm-lazy-validation",
  // By default V8 optimises the part that runs only while they start, which nearly doubles the cost of starting.
  "--wasm-tiering-budget=60000000",
  // Sancho's work is spread over many functions, and optimising them took a quarter of an import's processor time.
  "--no-turbo-inlining",
  ...interruptBudget(400_000),
];

const LONG_RUN_BYTES = 100e6;
const LONG_RUN_FLAGS = [
  "--turbo-inlining",
  "--max-inlined-bytecode-size=100",
  "--max-inlined-bytecode-size-cumulative=200",
  ...interruptBudget(132_000),
];

/** Reading this much runs long enough to repay more optimising, though not the inlining of large functions. */
export function optimiseFor(files: { size: number }[]): void {
  if (files.reduce((sum, { size }) => sum + size, 0) < LONG_RUN_BYTES) return;
  for (const flag of LONG_RUN_FLAGS) setFlagsFromString(flag);
}
