// Whether the server answers. After a failure it is polled until it does.

/** @typedef {"up" | "slow" | "down"} Status */

const RETRY_MS = 1500;
/** The server reports progress five times a second, so this much silence means that it is stuck. */
const SILENCE_MS = 4000;

/** A request that got no answer. The page's notice already says so. */
export class Unreachable extends Error {
  constructor() {
    super("the server does not answer; is loyd serve still running?");
  }
}

/** @type {Status} */
let status = "up";
/** @type {(status: Status, before: Status) => void} */
let listener = () => {};

/** @param {typeof listener} onChange */
export function watchConnection(onChange) {
  listener = onChange;
}

/** @param {Status} next */
export function reportConnection(next) {
  const before = status;
  if (next === before || (next === "slow" && before === "down")) return;
  status = next;
  if (next === "down") retry();
  listener(next, before);
}

/** Reports a request that stays silent. Reset it whenever some of the answer comes. */
export function startWatchdog() {
  const start = () => setTimeout(() => reportConnection("slow"), SILENCE_MS);
  let timer = start();
  return {
    stop: () => clearTimeout(timer),
    reset() {
      clearTimeout(timer);
      timer = start();
      if (status === "slow") reportConnection("up");
    },
  };
}

async function retry() {
  while (status === "down") {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const response = await fetch(".", { method: "HEAD" }).catch(() => null);
    if (response?.ok) reportConnection("up");
  }
}
