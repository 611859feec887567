// Requests to WebAssembly in Web Workers. On the static site this takes the place of the page's HTTP transport.

import { reportDown, reportSlow, reportUp } from "./connection.js";
import { loadModule, Unsupported } from "./engine/module.js";
import { Pool } from "./engine/pool.js";
import { savedTables } from "./engine/tables.js";
import { keepForOffline } from "./offline.js";

/** @import { Watch } from "./api.js" */
/** @import { Notice } from "./connection.js" */

export const LINK_REACH = "It opens in any browser, with nothing to install.";

/** Enough that one long search does not hold up a hint, and few enough for a phone's memory. */
const MAX_SEARCHES = 2;
const SLOW_LOAD_MS = 1000;

/** @type {Record<"loading" | "lost" | "unsupported", Notice>} */
const NOTICES = {
  loading: { tone: "plain", headline: "Loading the solver…", detail: "It is about 1 MB, and is fetched only once." },
  lost: {
    tone: "bad",
    headline: "The solver could not be fetched.",
    detail: "Check your connection. This page goes on by itself as soon as it can.",
  },
  unsupported: {
    tone: "bad",
    headline: "This browser cannot run the solver.",
    detail: "It needs WebAssembly, as in Safari 16.4, Chrome 111, Firefox 121 or later. Lockdown Mode turns that off.",
  },
};

/** @type {ReturnType<typeof startEngine> | undefined} */
let engine;
/** @type {Pool | undefined} */
let pictures;

/** Quick routes have their own worker, so that a game can be played while every search is busy. */
async function startEngine() {
  const timer = setTimeout(() => reportSlow(NOTICES.loading), SLOW_LOAD_MS);
  try {
    const module = await loadModule("engine");
    const [quick, search] = [new Pool(module, 1), new Pool(module, MAX_SEARCHES, savedTables)];
    const quickRoutes = await quick.warmUp();
    reportUp();
    keepForOffline();
    return (/** @type {string} */ route) => (quickRoutes.includes(route) ? quick : search);
  } catch (error) {
    if (error instanceof Unsupported) throw reportDown(NOTICES.unsupported);
    engine = undefined;
    throw reportDown(NOTICES.lost, startedEngine);
  } finally {
    clearTimeout(timer);
  }
}

function startedEngine() {
  engine ??= startEngine();
  return engine;
}

/** The JSON of the answer or the refusal. @param {string} route @param {string | undefined} body @param {Watch} watch */
export async function request(route, body, watch) {
  const poolFor = await startedEngine();
  return String(await poolFor(route).run(route, body ?? "", watch));
}

/** A file, or the JSON of a refusal. @param {string} route @param {string} body @param {AbortSignal} signal */
export async function requestFile(route, body, signal) {
  const unfetched = () => {
    throw new Error("the first picture needs a connection; if you have one, reload the page and try again");
  };
  pictures ??= new Pool(await loadModule("pictures").catch(unfetched), 1, savedTables);
  const reply = await pictures.run(route, body, { signal });
  return reply instanceof Blob ? reply : new Blob([reply], { type: "application/json" });
}
