// Links that hold a puzzle: #share/2/, a checksum, a slash, and then its text as UTF-8 in base64url.

import { fingerprint } from "./hash.js";

const DAMAGED = "this link is damaged; part of it may be missing";

/** @param {string} code */
const checksum = (code) => fingerprint(code).slice(0, 8);

/** @param {string} puzzle */
export function fragmentFor(puzzle) {
  const bytes = Array.from(new TextEncoder().encode(puzzle), (byte) => String.fromCharCode(byte));
  const code = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#share/2/${checksum(code)}/${code}`;
}

/** Version 1 has no checksum. @param {string} fragment */
export function readLink(fragment) {
  const [, version, first = "", second = ""] = fragment.split("/");
  if (version === "1") return { text: decoded(first), isChecked: false };
  if (version === "2" && first === checksum(second)) return { text: decoded(second), isChecked: true };
  throw new Error(Number(version) > 2 ? "this link was made by another version of loyd" : DAMAGED);
}

/** @param {string} code */
function decoded(code) {
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(DAMAGED);
  }
}
