// Talking to the server.

import { reportConnection, startWatchdog, Unreachable } from "./connection.js";

/** @import { Api, Error as InputError } from "#schema" */

/** @typedef {Api["requests"]} Requests The body of each route. */
/** @typedef {Api["answers"]} Answers The JSON answer of each route. */
/** @typedef {Api["progress"]} Progress */
/** @typedef {Api["refusal"]["error"] & Partial<Omit<InputError, "code">>} ErrorDetails */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

/** The server's reason for not answering. */
export class ApiError extends Error {
  /** @param {ErrorDetails} details */
  constructor(details) {
    super(details.message);
    this.details = details;
  }
}

/** Whether asking again would not help. @param {unknown} error @returns {error is ApiError} */
export const isInputError = (error) => error instanceof ApiError && error.details.code !== "busy";

/**
 * Posts to a route. Aborting the signal closes the connection, which stops the server's search.
 * @template {keyof Requests & keyof Answers} Route
 * @param {Route} route
 * @param {Requests[Route]} body
 * @param {Watch} [watch]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, { signal, onProgress } = {}) {
  const watchdog = startWatchdog();
  let answer;
  try {
    const response = await post(route, body, "application/x-ndjson", signal);
    for await (const line of lines(response, watchdog.reset, signal)) {
      const message = JSON.parse(line);
      if (message.status === "running") onProgress?.(message);
      else answer = message;
    }
  } finally {
    watchdog.stop();
  }
  signal?.throwIfAborted();
  if (answer === undefined) throw unanswered();
  if (answer.status === "error") throw new ApiError(answer.error);
  return answer;
}

/** @param {Requests["picture"]} body @param {AbortSignal} signal */
export async function askForPicture(body, signal) {
  return (await post("picture", body, "*/*", signal)).blob();
}

/** @type {Answers["catalogue"] | undefined} */
let fetchedCatalogue;

export async function catalogue() {
  fetchedCatalogue ??= /** @type {Answers["catalogue"]} */ (await (await send("catalogue", {})).json());
  return fetchedCatalogue.entries;
}

/** @param {string} route @param {object} body @param {string} accept @param {AbortSignal} [signal] */
function post(route, body, accept, signal) {
  const headers = { "content-type": "application/json", accept };
  return send(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @param {string} route @param {RequestInit} request */
async function send(route, request) {
  const response = await fetch(`api/${route}`, request).catch((error) => {
    throw request.signal?.aborted ? error : unanswered();
  });
  reportConnection("up");
  if (!response.ok) throw new ApiError((await response.json()).error);
  return response;
}

function unanswered() {
  reportConnection("down");
  return new Unreachable();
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
