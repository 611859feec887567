// What the site's build puts before each worker's script.

/** Before sw.js: the version's folder, the files in it that are kept from the first visit, and the page. */
declare const BUILD: { version: string; files: string[]; page: string };

/** Before worker.js: the exports of `crates/wasm`. */
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  quickRoutes(): string[];
  call(route: string, body: string, seconds: number, bytes: number): void;
};
