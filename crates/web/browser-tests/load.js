// Measures a server of its own under load, on loopback. Memory and CPU time come from /proc, so it needs Linux.
//
//     cargo build --release && LOYD=target/release/loyd node crates/web/browser-tests/load.js

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { HOPELESS, startServer } from "./server.js";

const [SOLVES, CLIENTS, HOPELESS_CLIENTS, PROBES] = [10_000, 32, 80, 100];
const KLOTSKI = "BAAC/BAAC/DEEF/DGHF/I..J";
const MAX_GROWTH_MIB = 4;

const server = await startServer();

/** @param {string} route @param {string} puzzle @param {AbortSignal} [signal] */
function post(route, puzzle, signal) {
  return fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify({ puzzle }), signal });
}

function residentMiB() {
  return Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1]) / 1024;
}

function cpuSeconds() {
  const [user, system] = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return (user + system) / 100;
}

/** @param {() => Promise<unknown>} request */
async function timed(request) {
  const start = performance.now();
  await request();
  return performance.now() - start;
}

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (/** @type {number} */ share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, worst ${at(1)} ms`;
}

async function manySolves() {
  const [times, memory] = /** @type {number[][]} */ ([[], []]);
  let begun = 0;
  const client = async () => {
    while (begun++ < SOLVES) {
      times.push(await timed(async () => assert.equal((await (await post("solve", KLOTSKI)).json()).length, 81)));
      if (times.length % (SOLVES / 10) === 0) memory.push(residentMiB());
    }
  };
  const seconds = (await timed(() => Promise.all(Array.from({ length: CLIENTS }, client)))) / 1000;
  console.log(
    `${times.length} solves from ${CLIENTS} clients, all right, in ${seconds.toFixed(1)} s: ${spread(times)}`,
  );
  console.log(`resident MiB after each tenth: ${memory.map((size) => size.toFixed(1)).join(" ")}`);
  // The first half is warm-up: memory rises by a few MiB, then levels off.
  assert.ok(memory[9] - memory[4] < MAX_GROWTH_MIB, "memory grew");
}

/** @param {string} name @param {() => Promise<Response>} request */
async function probe(name, request) {
  const times = [];
  const askAndRead = async () => {
    const reply = await request();
    assert.ok(reply.ok && (await reply.text()), name);
  };
  for (let count = 0; count < PROBES; count++) {
    times.push(await timed(askAndRead));
    await sleep(10);
  }
  console.log(`  ${name}: ${spread(times)}`);
}

async function hopelessSearches() {
  const leave = new AbortController();
  const search = () => post("solve", HOPELESS, leave.signal).then((reply) => reply.status, String);
  const searches = Array.from({ length: HOPELESS_CLIENTS }, search);
  await sleep(500);
  console.log(`while ${HOPELESS_CLIENTS} clients ask for a hopeless search:`);
  await probe("the page", () => fetch(server.url));
  await probe("legal moves", () => post("moves", KLOTSKI));
  const busyMiB = residentMiB();
  leave.abort();
  console.log(`  refused with 429: ${(await Promise.all(searches)).filter((status) => status === 429).length}`);
  await sleep(1000);
  const before = cpuSeconds();
  await sleep(1000);
  const used = cpuSeconds() - before;
  console.log(`  resident: ${busyMiB.toFixed(0)} MiB, and ${residentMiB().toFixed(0)} MiB after they leave`);
  console.log(`  CPU time in the 2nd second after they leave: ${used.toFixed(2)} s`);
  assert.ok(used < 0.1, "a search outlived its client");
}

try {
  await manySolves();
  await hopelessSearches();
} finally {
  server.stop();
}
