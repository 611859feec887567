// Whether the engine answers. After a failure it is polled until it does.

/** @typedef {{tone: "bad" | "plain", headline: string, detail: string}} Notice */

const RETRY_MS = 1500;

/** A request that got no answer. The page's notice already says so. */
export class Unreachable extends Error {}

/** @type {"up" | "slow" | "down"} */
let status = "up";
/** @type {(notice: Notice | null, wasDown: boolean) => void} */
let listener = () => {};

/** @param {typeof listener} onChange */
export function watchConnection(onChange) {
  listener = onChange;
}

export function reportUp() {
  change("up", null);
}

/** @param {Notice} notice */
export function reportSlow(notice) {
  if (status === "up") change("slow", notice);
}

/**
 * Gives the error to throw.
 * @param {Notice} notice @param {() => Promise<unknown>} [probe] Truthy once the engine is back, if it can come back.
 */
export function reportDown(notice, probe) {
  if (change("down", notice) && probe) poll(probe);
  return new Unreachable(notice.headline);
}

/** @param {typeof status} next @param {Notice | null} notice */
function change(next, notice) {
  const before = status;
  status = next;
  if (next !== before) listener(notice, before === "down");
  return next !== before;
}

/** @param {() => Promise<unknown>} probe */
async function poll(probe) {
  while (status === "down") {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (await probe().catch(() => false)) reportUp();
  }
}
