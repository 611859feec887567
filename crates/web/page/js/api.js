// Requests to the engine, by whichever transport the page was given.

import { request, requestFile } from "./transport.js";

/** @import { Api, Error as InputError } from "#schema" */

/** @typedef {Api["requests"]} Requests The body of each route. */
/** @typedef {Api["answers"]} Answers The JSON answer of each route. */
/** @typedef {Api["progress"]} Progress */
/** @typedef {Api["refusal"]["error"] & Partial<Omit<InputError, "code">>} ErrorDetails */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

/** The engine's reason for not answering. */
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
 * Runs a route. Aborting the signal stops its search.
 * @template {keyof Requests & keyof Answers} Route
 * @param {Route} route
 * @param {Requests[Route]} body
 * @param {Watch} [watch]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, watch = {}) {
  const text = await request(route, JSON.stringify(body), watch);
  watch.signal?.throwIfAborted();
  return parsed(text);
}

/** @param {Requests["picture"]} body @param {AbortSignal} signal */
export async function askForPicture(body, signal) {
  const file = await requestFile("picture", JSON.stringify(body), signal);
  if (file.type === "application/json") parsed(await file.text());
  return file;
}

/** @type {Answers["catalogue"] | undefined} */
let fetchedCatalogue;

export async function catalogue() {
  fetchedCatalogue ??= /** @type {Answers["catalogue"]} */ (parsed(await request("catalogue", undefined, {})));
  return fetchedCatalogue.entries;
}

/** Throws a refusal. @param {string} text */
function parsed(text) {
  const answer = JSON.parse(text);
  if (answer.status === "error") throw new ApiError(answer.error);
  return answer;
}
