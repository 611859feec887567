// Requests over HTTP, to `loyd serve`. The static site has its own module of this name.

import { reportDown, reportSlow, reportUp } from "./connection.js";

/** @import { Watch } from "./api.js" */
/** @import { Notice } from "./connection.js" */

export const LINK_REACH = "It opens on any computer where loyd serve is running at this address.";

/** The server reports progress five times a second, so this much silence means that it is stuck. */
const SILENCE_MS = 4000;

/** @type {Notice} */
const NO_ANSWER = {
  tone: "bad",
  headline: "The server does not answer.",
  detail: "Check that loyd serve is running. This page goes on from where it is as soon as it answers.",
};

/**
 * The JSON of the answer or the refusal. Aborting closes the connection, which stops the server's search.
 * @param {string} route @param {string | undefined} body @param {Watch} watch
 */
export async function request(route, body, { signal, onProgress }) {
  const startWatchdog = () => setTimeout(() => reportSlow(NO_ANSWER), SILENCE_MS);
  let watchdog = startWatchdog();
  const onRead = () => {
    clearTimeout(watchdog);
    watchdog = startWatchdog();
    reportUp();
  };
  try {
    const response = await send(route, body, "application/x-ndjson", signal);
    if (response.headers.get("content-type") === "application/json") return await response.text();
    let answer;
    for await (const line of lines(response, onRead, signal)) {
      if (line.startsWith('{"status":"running"')) onProgress?.(JSON.parse(line));
      else answer = line;
    }
    if (answer === undefined) throw unanswered();
    return answer;
  } finally {
    clearTimeout(watchdog);
  }
}

/** A file, or the JSON of a refusal. @param {string} route @param {string} body @param {AbortSignal} signal */
export async function requestFile(route, body, signal) {
  return (await send(route, body, "*/*", signal)).blob();
}

/** @param {string} route @param {string | undefined} body @param {string} accept @param {AbortSignal} [signal] */
async function send(route, body, accept, signal) {
  const post = body && { method: "POST", headers: { "content-type": "application/json", accept }, body };
  const response = await fetch(`api/${route}`, { ...post, signal }).catch((error) => {
    throw signal?.aborted ? error : unanswered();
  });
  reportUp();
  return response;
}

function unanswered() {
  return reportDown(NO_ANSWER, async () => (await fetch(".", { method: "HEAD" })).ok);
}

/** @param {Response} response @param {() => void} onRead @param {AbortSignal} [signal] */
async function* lines(response, onRead, signal) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const next = async () => {
    const chunk = await reader?.read().catch((error) => {
      throw signal?.aborted ? error : unanswered();
    });
    onRead();
    return chunk;
  };
  let unfinished = "";
  for (let chunk = await next(); chunk?.value !== undefined; chunk = await next()) {
    // Only the new chunk is split, because a line can run to tens of megabytes.
    const parts = chunk.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}
