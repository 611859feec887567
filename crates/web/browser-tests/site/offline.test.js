import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { linkTo, TILES } from "../app.js";
import { isKept, visit } from "./visit.js";

/** @import { Host } from "./visit.js" */

visit("a link opens in a fresh browser, and is solved with the network cut", async (host, newUser) => {
  const maker = await newUser(linkTo("BAAC/BAAC/DEEF/DGHF/I..J"));
  await maker.hasMade(0);
  await maker.press("Share");
  const link = await maker.page.locator("#share-link").inputValue();
  // With no service worker yet, the page must hold all that a new worker needs.
  host.drops = (path) => path === "sw.js";
  const friend = await newUser(link);
  await friend.hasMade(0);
  host.stop();
  for (const worker of friend.page.workers()) await worker.evaluate(() => self.close());
  await friend.press("Solve");
  await friend.sees("#solve-task", "81 moves");
});

visit("the first proof takes at most 1.5 MB, and pictures load when they are asked for", async (host, newUser) => {
  const app = await newUser(linkTo("huarong-dao"));
  await app.sees("#best", "81");
  const files = new Map(host.served.map(({ path, body }) => [path, gzipSync(body).length]));
  const bytes = [...files.values()].reduce((sum, size) => sum + size);
  assert.ok(bytes > 100_000 && bytes <= 1_500_000, `${bytes} bytes`);
  await isKept(app);
  assert.ok(!host.served.some(({ path }) => path.includes("pictures")));

  host.drops = () => true;
  await app.press("Share");
  await app.press("PNG");
  await app.sees("#share-task", "needs a connection");
  host.drops = () => false;
  await Promise.all([app.page.waitForEvent("download"), app.press("PNG")]);

  host.stop();
  await app.page.reload();
  await app.sees("#best", "81");
  await app.press("Share");
  await Promise.all([app.page.waitForEvent("download"), app.press("PDF")]);
  const tab = await app.newTab(`index.html?from=a-friend${linkTo(TILES)}`);
  await tab.sees("#best", "4");
});

visit("it can be added to a home screen", async (host, newUser) => {
  const app = await newUser(".");
  await isKept(app);
  const devTools = await app.page.context().newCDPSession(app.page);
  const { manifest, errors } = await devTools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], host.url, host.url]);
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

visit("a first visit goes on when the network is back", async (host, newUser) => {
  host.drops = (path) => path.endsWith(".wasm");
  const app = await newUser(linkTo(TILES));
  await app.sees("#offline", "could not be fetched");
  host.drops = () => false;
  await app.sees("#best", "4");
  assert.equal(await app.page.locator("#offline").textContent(), "");
});

visit("a browser with no WebAssembly is told so", async (_, newUser) => {
  const app = await newUser(".");
  const tab = await app.newTab(".", () => Reflect.deleteProperty(window, "WebAssembly"));
  await tab.sees("#offline", "This browser cannot run the solver.");
});

visit("a new version replaces the old whole, or not at all", async (host, newUser) => {
  const app = await newUser(linkTo(TILES));
  await app.hasMade(0);
  await app.keys("ArrowLeft");
  await app.hasMade(1);
  await isKept(app);
  await app.press("Share");
  await Promise.all([app.page.waitForEvent("download"), app.press("SVG")]);
  const versionsInUse = async () => {
    await app.hasMade(1);
    const urls = await app.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    return [...new Set(urls.flatMap((url) => url.match(/app-\w{16}/) ?? []))];
  };
  const [first] = await versionsInUse();
  const { read } = host;
  const [second, third] = ["app-2222222222222222", "app-3333333333333333"];

  host.read = renamed(read, first, second);
  host.drops = (path) => path.endsWith("engine.wasm");
  await app.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && installing.state !== "redundant") await new Promise((resolve) => setTimeout(resolve, 20));
  });
  await app.page.reload();
  assert.deepEqual(await versionsInUse(), [first]);

  host.drops = () => false;
  for (const version of [second, third]) {
    host.read = renamed(read, first, version);
    await app.page.evaluate(() => dispatchEvent(new Event("online")));
    await app.sees("#update", "A new version");
    await Promise.all([app.page.waitForEvent("load"), app.press("Reload")]);
    assert.deepEqual(await versionsInUse(), [version]);
  }
  const kept = await app.page.evaluate(() => caches.keys());
  assert.deepEqual(kept, [`${host.url}${second}/`, `${host.url}${third}/`]);
  assert.ok(await app.page.evaluate((url) => caches.match(url).then(Boolean), `${third}/pictures.wasm`));
});

/** The same site as another version, with the old one's files gone. @param {Host["read"]} read @param {string} from @param {string} to */
function renamed(read, from, to) {
  return async (/** @type {string} */ path) => {
    assert.ok(!path.startsWith(from));
    const body = await read(path.replace(to, from));
    return path.startsWith(to) ? body : Buffer.from(String(body).replaceAll(from, to));
  };
}
