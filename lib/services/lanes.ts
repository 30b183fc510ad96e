const LANES = 2;

/**
 * Repeats `step` until it gives false, two at a time, so that one computes while the other waits for the
 * database. A failure is thrown only once both have stopped.
 */
export async function inLanes(step: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    while (failures.length === 0 && !signal?.aborted && (await step()));
  };
  await Promise.all(
    Array.from({ length: LANES }, () => lane().catch((error: unknown) => failures.push(error))),
  );
  if (failures.length > 0) throw failures[0];
}
