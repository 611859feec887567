// Slow work with a progress bar and a Cancel button.

import { announce, button, html, note } from "./dom.js";
import { errorInWords, grouped, sentence } from "./words.js";

/** @import { Progress, Watch } from "./api.js" */

/** Work that ends sooner shows no progress, which would only flicker. */
const PROGRESS_DELAY_MS = 250;

/** @param {() => unknown} retry */
export const retryButton = (retry) => button("Try again", retry);

/** A place on the page for one piece of work at a time, and then for its result. */
export class TaskArea {
  #running = new AbortController();
  /** Whether the keyboard's focus was on a button here that has since gone. */
  #hadFocus = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** Stops any work, and empties the area. */
  clear() {
    this.#running.abort();
    this.#fill();
  }

  /** @param {HTMLElement} content */
  show(content) {
    this.#fill(content);
    content.scrollIntoView({ block: "nearest" });
    announce(Array.from(content.children, (part) => part.textContent).join(" "));
  }

  /** Passes the focus on, as from Cancel to "Try again". @param {HTMLElement[]} content */
  #fill(...content) {
    const { activeElement, body } = document;
    this.#hadFocus = this.element.contains(activeElement) || (this.#hadFocus && activeElement === body);
    this.element.replaceChildren(...content);
    if (this.#hadFocus) this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * Runs `work` in place of any earlier work. A failure or a cancellation is shown here, and gives undefined.
   * @template Result
   * @param {string} title
   * @param {(watch: Required<Watch>) => Promise<Result>} work
   * @param {() => unknown} retry What "Try again" does after either.
   * @returns {Promise<Result | undefined>}
   */
  async run(title, work, retry) {
    this.clear();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const [bar, detail] = [html("progress", { "aria-label": title }), html("p", { class: "faint" })];
    const cancel = button("Cancel", () => {
      this.clear();
      this.show(note("plain", "Cancelled.", retryButton(retry)));
    });
    const timer = setTimeout(
      () => signal.aborted || this.show(note("plain", title, bar, detail, cancel)),
      PROGRESS_DELAY_MS,
    );
    try {
      const result = await work({ signal, onProgress: (progress) => showProgress(progress, bar, detail) });
      signal.throwIfAborted();
      this.#fill();
      return result;
    } catch (error) {
      if (!signal.aborted) this.show(note("bad", errorInWords(error), retryButton(retry)));
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** @param {Progress} progress @param {HTMLProgressElement} bar @param {HTMLElement} detail */
function showProgress({ task, done, total, depth, best, lower_bound, forecast, seconds }, bar, detail) {
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  const amount = total ? `${Math.floor((100 * done) / total)}%` : done > 0 && grouped(done);
  const facts = [
    amount,
    best && `best so far ${best}`,
    lower_bound ? `at least ${lower_bound}` : depth && `depth ${depth}`,
    `${Math.floor(seconds)} s`,
    forecast && `proof in about ${Math.ceil(forecast)} s`,
  ].filter(Boolean);
  detail.textContent = sentence(`${task}: ${facts.join(", ")}`);
}
