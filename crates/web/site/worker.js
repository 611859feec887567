// A Web Worker that runs one request at a time in a WebAssembly module.

/**
 * The first message is the compiled module, and each later one is a job.
 * @typedef {{route: string, body: string, seconds: number, bytes: number, tables?: Map<string, Blob>}} Job
 */

/** @type {WebAssembly.Memory} */
let memory;
/** The pattern databases that the browser keeps. A Blob is read only when its table is wanted. @type {Map<string, Blob>} */
let tables = new Map();

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** What the module calls, as `crates/wasm/src/host.rs` declares it. */
const host = {
  /** @param {string} type @param {Bytes} bytes */
  reply(type, bytes) {
    const body = type.includes("json") ? new TextDecoder().decode(bytes) : new Blob([bytes], { type });
    postMessage({ kind: "reply", body, heapBytes: memory.buffer.byteLength });
  },

  /** @param {string} task @param {Float64Array} figures */
  progress(task, figures) {
    const [done, total, depth, best, lower_bound, forecast] = Array.from(figures, (one) =>
      Number.isNaN(one) ? null : one,
    );
    postMessage({ kind: "progress", progress: { task, done, total, depth, best, lower_bound, forecast } });
  },

  /** @param {string} name */
  hasTable: (name) => tables.has(name),

  /** @param {string} name @param {number} offset @param {Bytes} bytes */
  readTable(name, offset, bytes) {
    const part = tables.get(name)?.slice(offset, offset + bytes.length);
    if (part?.size !== bytes.length) return false;
    try {
      bytes.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)));
      return true;
    } catch {
      // The browser has cleared its storage, so the table is built again.
      return false;
    }
  },

  /** The page saves it, because this thread is busy and may be ended. @param {string} name @param {Bytes[]} parts */
  writeTable(name, ...parts) {
    const table = new Blob(parts);
    tables.set(name, table);
    postMessage({ kind: "table", name, table });
  },
};
Object.assign(self, { host });

self.onmessage = (/** @type {MessageEvent<WebAssembly.Module | Job>} */ { data }) => {
  if (!("route" in data)) {
    memory = wasm_bindgen.initSync({ module: data }).memory;
    return postMessage({ kind: "ready", quickRoutes: wasm_bindgen.quickRoutes() });
  }
  postMessage({ kind: "started" });
  tables = data.tables ?? tables;
  wasm_bindgen.call(data.route, data.body, data.seconds, data.bytes);
};
