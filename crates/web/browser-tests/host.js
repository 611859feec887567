// A plain file host on loopback. It serves a folder below the root, and sets no header but the media type.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUBFOLDER = "/games/loyd/";

/** WebAssembly is not among them, as on many hosts. @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** @param {string} folder */
export async function startHost(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const path = pathname.slice(SUBFOLDER.length) || "index.html";
    if (host.drops(path)) return request.socket.destroy();
    const body = pathname.startsWith(SUBFOLDER) && (await host.read(path).catch(() => null));
    if (!body) return response.writeHead(404).end();
    host.served.push({ path, body });
    response.writeHead(200, { "content-type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const host = {
    url: `http://127.0.0.1:${port}${SUBFOLDER}`,
    /** Every file sent so far. @type {{path: string, body: Buffer}[]} */
    served: [],
    /** Replace it to publish other files. @param {string} path @returns {Promise<Buffer>} */
    read: (path) => readFile(join(folder, path)),
    /** Replace it to cut the network for some files. @type {(path: string) => boolean} */
    drops: () => false,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
