// Fetching a WebAssembly module with its worker's script. Both stay in memory, so a new worker needs no network.

/** @typedef {{script: string, compiled: WebAssembly.Module}} Module */

/** The browser has no WebAssembly, or lacks a feature that the module uses. */
export class Unsupported extends Error {}

/** @param {"engine" | "pictures"} name @returns {Promise<Module>} */
export async function loadModule(name) {
  if (typeof WebAssembly === "undefined") throw new Unsupported();
  const [source, bytes] = await Promise.all([download(`${name}.js`), download(`${name}.wasm`)]);
  // Not `compileStreaming`, which needs the host to know the file's media type.
  const compiled = await WebAssembly.compile(bytes).catch((cause) => {
    throw new Unsupported(String(cause));
  });
  return { script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })), compiled };
}

/** @param {string} file */
async function download(file) {
  const response = await fetch(new URL(`../../${file}`, import.meta.url));
  // Some hosts answer for a missing file with a page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error(`${file} is missing`);
  return response.arrayBuffer();
}
