// A non-cryptographic hash, for storage keys and the checksums of links.

/** Two 32-bit multiplicative hashes in hex, the first of which is FNV-1a. @param {string} text */
export function fingerprint(text) {
  let [first, second] = [0x811c9dc5, 0];
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ first, 0x9e3779b1) ^ (second >>> 15);
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
