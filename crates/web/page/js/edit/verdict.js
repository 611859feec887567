// What the server makes of the puzzle being edited, in words.

import { html, note } from "../dom.js";
import { counted, proofInWords, sentence } from "../words.js";

/** @import { Answers, ErrorDetails } from "../api.js" */

/** @param {Answers["assess"]} assessment */
export function assessmentNote({ outcome, unique }) {
  if (outcome.status === "unsolvable") return note("bad", "Unsolvable.", sentence(outcome.reason));
  if (outcome.length == null) return note("plain", "Not known yet.", "It needs a longer search. Try Solve it.");
  if (outcome.length === 0) return note("plain", "Already solved.", "The start is the goal.");
  const ways = unique == null ? "" : unique ? "Only one solution is that short." : "Several solutions are that short.";
  return note("good", `Solvable in ${counted(outcome.length, "move")}.`, `${proofInWords(outcome)} ${ways}`);
}

/** Quotes the line with the error, with a mark under the place. @param {ErrorDetails} details @param {string} text */
export function textNote({ message, help, line, column }, text) {
  const quoted = line && text.split("\n")[line - 1];
  const excerpt = quoted ? html("pre", {}, `${quoted}\n${"^".padStart(column ?? 1)}`) : "";
  return note("bad", line ? `Line ${line}: ${message}.` : sentence(message), excerpt, sentence(help));
}
