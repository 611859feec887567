// A few workers of one module, and the queue of requests for them.

import { Thread } from "./thread.js";

/** @import { Watch } from "../api.js" */
/** @import { Module } from "./module.js" */
/** @import { Report } from "./thread.js" */

const PROGRESS_MS = 200;
/** A cancelled request may finish in this time, which saves starting a new worker and loading its tables. */
const GRACE_MS = 100;
/** A request whose worker died sooner is run again. One that died later would only use up the memory again. */
const RETRY_WITHIN_MS = 3000;
/** A worker that holds more is ended once it has been idle for a while, as nothing else gives the memory back. */
const [KEPT_HEAP_BYTES, IDLE_MS] = [64 * 2 ** 20, 5000];

export class Pool {
  /** The last is used first, as it has the tables loaded. @type {Thread[]} */
  #idle = [];
  /** @type {(() => void)[]} */
  #waiting = [];
  #trimTimer = 0;
  #module;
  #vacancies;
  #tables;

  /** @param {Module} module @param {number} size @param {() => Promise<Map<string, Blob>>} [tables] */
  constructor(module, size, tables) {
    this.#module = module;
    this.#vacancies = size;
    this.#tables = tables;
  }

  /** Starts a worker ahead of the first request, and gives the names of the quick routes. */
  warmUp() {
    this.#idle.push(new Thread(this.#module));
    return this.#idle[0].ready;
  }

  /** @param {string} route @param {string} body @param {Watch} watch @returns {Promise<string | Blob>} */
  run(route, body, { signal, onProgress }) {
    const arrived = performance.now();
    /** @type {Report} */
    let latest = { task: "working", done: 0 };
    const tick = () => onProgress?.({ status: "running", ...latest, seconds: (performance.now() - arrived) / 1000 });
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const ticker = setInterval(tick, PROGRESS_MS);
      const abort = () => {
        clearInterval(ticker);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
      const onReport = (/** @type {Report} */ report) => {
        latest = report;
      };
      this.#inTurn(() => this.#runOnAWorker(route, body, onReport, signal))
        .then(resolve, reject)
        .finally(() => {
          clearInterval(ticker);
          signal?.removeEventListener("abort", abort);
        });
    });
  }

  /** A counting semaphore. @template Result @param {() => Promise<Result>} work */
  async #inTurn(work) {
    if (--this.#vacancies < 0) await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
    try {
      return await work();
    } finally {
      this.#vacancies++;
      this.#waiting.shift()?.();
    }
  }

  /**
   * @param {string} route @param {string} body @param {(report: Report) => void} onReport @param {AbortSignal} [signal]
   * @returns {Promise<string | Blob>}
   */
  async #runOnAWorker(route, body, onReport, signal, isRetry = false) {
    const tables = await this.#tables?.();
    signal?.throwIfAborted();
    const thread = (isRetry ? undefined : this.#idle.pop()) ?? new Thread(this.#module);
    const began = performance.now();
    let grace = 0;
    const cancel = () => {
      grace = setTimeout(() => thread.end(), GRACE_MS);
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await thread.run(route, body, tables, onReport);
    } catch (error) {
      if (isRetry || performance.now() - began > RETRY_WITHIN_MS) throw error;
      return this.#runOnAWorker(route, body, onReport, signal, true);
    } finally {
      clearTimeout(grace);
      signal?.removeEventListener("abort", cancel);
      if (thread.isAlive) this.#keep(thread);
    }
  }

  /** @param {Thread} thread */
  #keep(thread) {
    this.#idle.push(thread);
    if (thread.heapBytes <= KEPT_HEAP_BYTES) return;
    clearTimeout(this.#trimTimer);
    this.#trimTimer = setTimeout(() => {
      for (const idle of this.#idle) if (idle.heapBytes > KEPT_HEAP_BYTES) idle.end();
      this.#idle = this.#idle.filter(({ isAlive }) => isAlive);
    }, IDLE_MS);
  }
}
