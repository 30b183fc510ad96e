export const V8_FLAGS = [
  // Reading logs keeps every core busy, and the collector's helper threads then spin more than they collect.
  "--no-parallel-scavenge",
  // A command runs little of PGlite's and Prisma's WebAssembly, and checking all of it is a tenth of its start.
  "--wasm-lazy-validation",
  // By default V8 optimises the part that runs only while they start, which nearly doubles the cost of starting.
  "--wasm-tiering-budget=60000000",
  // Sancho's work is spread over many functions, and optimising them took a quarter of an import's processor time.
  "--no-turbo-inlining",
  "--interrupt-budget=400000",
];
