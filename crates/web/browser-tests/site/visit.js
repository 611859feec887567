// Tests that need a file host and a browser profile of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { App, browser, PHONE, SITE } from "../app.js";
import { startHost } from "../host.js";

/** @typedef {Awaited<ReturnType<typeof startHost>>} Host */

/**
 * `newUser` opens an address in a browser that has never seen the site. A request to another origin fails the test.
 * @param {string} name @param {(host: Host, newUser: (address: string) => Promise<App>) => Promise<void>} steps
 */
export function visit(name, steps) {
  test(name, async (t) => {
    const host = await startHost(SITE ?? assert.fail("LOYD_SITE must name the site's folder"));
    t.after(host.stop);
    /** @type {string[]} */
    const faults = [];
    await steps(host, async (address) => {
      const context = await browser.newContext({ ...PHONE, baseURL: host.url, reducedMotion: "reduce" });
      t.after(() => context.close());
      context.setDefaultTimeout(90_000);
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => {
        if (!request.url().startsWith("blob:") && !request.url().startsWith(host.url)) faults.push(request.url());
      });
      const page = await context.newPage();
      await page.goto(address);
      return new App(page);
    });
    assert.deepEqual(faults, []);
  });
}

/** Waits until the service worker has the site's files. @param {App} app */
export async function isKept(app) {
  await app.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}
