import { setTimeout as pause } from "node:timers/promises";

/** In milliseconds. It only ends a test that hangs, so it leaves room for a heavily loaded machine. */
export const PATIENCE = 1000 * (process.env.HOLDPOINT_TEST_PATIENCE ?? 90);

/** Resolves with the first truthy result of `probe`. */
export async function until(probe, what = String(probe)) {
  const deadline = performance.now() + PATIENCE;
  for (let gap = 10; performance.now() < deadline; gap = Math.min(gap * 1.5, 250)) {
    const result = await probe();
    if (result) return result;
    await pause(gap);
  }
  throw new Error(`Waited in vain for ${what}`);
}
