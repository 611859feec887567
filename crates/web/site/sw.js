// The service worker. It serves one version of the app from a cache, so that the site works offline.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Also the name of this version's cache. Other copies of the site, in other folders, have their own. */
const FOLDER = `${scope}${BUILD.version}/`;
/** @param {string} url */
const isInAVersion = (url) => url.startsWith(scope) && /^app-[0-9a-f]{16}\//.test(url.slice(scope.length));

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  const address = url.split(/[?#]/)[0];
  if (mode === "navigate" && [scope, `${scope}index.html`].includes(address)) {
    event.respondWith(new Response(BUILD.page, { headers: { "content-type": "text/html; charset=utf-8" } }));
  } else if (isInAVersion(url)) {
    event.respondWith(cacheFirst(url));
  }
});

/** A version that is only partly published fails here, and the one in use stays. */
async function install() {
  const versions = (await caches.keys()).filter(isInAVersion);
  const hadPictures = (await Promise.all(versions.map((folder) => caches.match(`${folder}pictures.wasm`)))).some(
    Boolean,
  );
  const urls = [...BUILD.files, ...(hadPictures ? ["pictures.js", "pictures.wasm"] : [])].map((file) => FOLDER + file);
  const responses = await Promise.all(urls.map(async (url) => (await download(url)).blob()));
  const cache = await caches.open(FOLDER);
  await Promise.all(responses.map((file, index) => cache.put(urls[index], new Response(file))));
  await worker.skipWaiting();
}

/** The version before stays too, for the tabs that still show it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => isInAVersion(name) && name !== FOLDER);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const tab of await worker.clients.matchAll()) tab.postMessage(FOLDER);
}

/** @param {string} url */
async function cacheFirst(url) {
  const cached = await caches.match(url);
  if (cached) return cached;
  const response = await download(url);
  if (url.startsWith(FOLDER)) {
    // A full cache must not cost the user the file.
    const copy = response.clone();
    caches
      .open(FOLDER)
      .then((cache) => cache.put(url, copy))
      .catch(() => {});
  }
  return response;
}

/** Some hosts answer for a missing file with a page. @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (response.ok && !response.headers.get("content-type")?.startsWith("text/html")) return response;
  throw new Error(`${url} is missing`);
}
