import { afterAll, vi } from "vitest";

// Files share a worker, and `unstubEnvs` acts only before a test: too late for the next file's set-up.
afterAll(() => {
  vi.unstubAllEnvs();
});
