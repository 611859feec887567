// The page's end of one Web Worker: its messages, its limits, and noticing that it has died.

import { saveTable } from "./tables.js";

/** @import { Progress } from "../api.js" */
/** @import { Module } from "./module.js" */

/** @typedef {Omit<Progress, "status" | "seconds">} Report */
/**
 * What `worker.js` sends.
 * @typedef {{kind: "ready", quickRoutes: string[]} | {kind: "started"} | {kind: "progress", progress: Report}
 *   | {kind: "table", name: string, table: Blob} | {kind: "reply", body: string | Blob, heapBytes: number}} Message
 */

/** For one request. Phones end a tab that holds much over a gigabyte, and several requests can run at once. */
const LIMITS = { bytes: 256 * 2 ** 20, seconds: 60 };
/** A request that has overrun its time by this much is stuck. */
const STUCK_MS = (LIMITS.seconds + 20) * 1000;
/** A worker can die without any event. A live, idle one takes up a request far sooner than this. */
const START_MS = 1500;

export class Thread {
  isAlive = true;
  /** A module's memory never shrinks. */
  heapBytes = 0;
  /** The tables that the worker knows of. @type {Map<string, Blob> | undefined} */
  #tables;
  #worker;
  #isReady = false;
  #watchdog = 0;
  /** @type {(report: Report) => void} */
  #onProgress = () => {};
  /** @type {(value: any) => void} */
  #resolve = () => {};
  /** @type {(error: Error) => void} */
  #reject = () => {};

  /** @param {Module} module */
  constructor({ script, compiled }) {
    this.#worker = new Worker(script);
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end();
    };
    this.#worker.postMessage(compiled);
    /** The names of the quick routes. @type {Promise<string[]>} */
    this.ready = this.#nextAnswer();
  }

  /**
   * Fails only if the worker dies or is ended.
   * @param {string} route @param {string} body @param {Map<string, Blob> | undefined} tables
   * @param {(report: Report) => void} onProgress
   * @returns {Promise<string | Blob>}
   */
  async run(route, body, tables, onProgress) {
    const patience = this.#isReady ? START_MS : STUCK_MS;
    await this.ready;
    this.#worker.postMessage({ route, body, ...LIMITS, tables: tables === this.#tables ? undefined : tables });
    [this.#tables, this.#onProgress] = [tables, onProgress];
    this.#endAfter(patience);
    return this.#nextAnswer();
  }

  /** With no shared memory, which needs special headers, this is the only way to stop a search. */
  end() {
    this.isAlive = false;
    this.#worker.terminate();
    clearTimeout(this.#watchdog);
    this.#reject(new Error("the solver stopped, perhaps for lack of memory; your game is kept"));
  }

  #nextAnswer() {
    return new Promise((resolve, reject) => {
      [this.#resolve, this.#reject] = [resolve, reject];
      if (!this.isAlive) this.end();
    });
  }

  /** @param {number} delay */
  #endAfter(delay) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.end(), delay);
  }

  /** @param {Message} message */
  #receive(message) {
    switch (message.kind) {
      case "ready":
        this.#isReady = true;
        return this.#resolve(message.quickRoutes);
      case "started":
        return this.#endAfter(STUCK_MS);
      case "progress":
        return this.#onProgress(message.progress);
      case "table":
        return saveTable(message.name, message.table);
      case "reply":
        clearTimeout(this.#watchdog);
        this.heapBytes = message.heapBytes;
        return this.#resolve(message.body);
    }
  }
}
