// Links that hold a puzzle: #share/1/ and then its text, as UTF-8 in base64url.

const VERSION = "1";

/** @param {string} puzzle */
export function fragmentFor(puzzle) {
  const bytes = Array.from(new TextEncoder().encode(puzzle), (byte) => String.fromCharCode(byte));
  return `#share/${VERSION}/${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} fragment */
export function puzzleIn(fragment) {
  const [, version, code = ""] = fragment.split("/");
  if (version !== VERSION) throw new Error("this link was made by another version of loyd");
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("this link is damaged; part of it may be missing");
  }
}
