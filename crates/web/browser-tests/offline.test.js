import assert from "node:assert/strict";
import { linkTo, serverScenario, TILES } from "./app.js";
import { startServer } from "./server.js";

serverScenario("a stopped server is reported, and the game goes on when it is back", async (app) => {
  app.losesRequests = true;
  let server = await startServer();
  const restart = async () => {
    server = await startServer(new URL(server.url).port);
    await tab.page.locator("#offline .note").waitFor({ state: "detached" });
  };
  const tab = await app.newTab(server.url + linkTo(TILES));
  try {
    await tab.hasMade(0);
    await tab.keys("ArrowLeft");
    await tab.hasMade(1);
    await server.stop();
    await tab.keys("ArrowUp");
    await tab.sees("#offline", "The server does not answer.");
    await restart();
    await tab.hasMade(2);
    await tab.keys("ArrowLeft", "ArrowUp");
    await tab.sees("#finish", "Solved in 4 moves");

    await server.stop();
    await tab.page.goto(server.url + linkTo("klondike"));
    await tab.sees("#offline", "The server does not answer.");
    await restart();
    await tab.sees("#play-title", "Klondike");
  } finally {
    await server.stop();
  }
});

serverScenario("a draft is still saved while the server is stopped", async (app) => {
  app.losesRequests = true;
  let server = await startServer();
  try {
    const tab = await app.newTab(`${server.url}#edit`);
    await tab.sees("#verdict", "give one a goal");
    await server.stop();
    await tab.text.fill(TILES);
    await tab.sees("#verdict", "does not answer");
    server = await startServer(new URL(server.url).port);
    await tab.page.reload();
    await tab.sees("#verdict", "Solvable in 4 moves");
  } finally {
    await server.stop();
  }
});

serverScenario("drawing goes on while the server is stopped, and its text follows", async (app) => {
  app.losesRequests = true;
  let server = await startServer();
  try {
    const tab = await app.newTab(`${server.url}#edit`);
    await tab.drag("r1c2", "r2c3");
    await tab.sees("#verdict", "Solvable in 1 move.");
    await server.stop();
    for (const cell of ["r1c1", "r1c4"]) await tab.click(cell);
    await tab.press("Undo");
    await tab.choose("Tiles");
    await tab.choose("Blocks");
    await tab.sees("#verdict", "does not answer");
    assert.equal(await tab.board.locator(".piece").count(), 2);
    assert.equal(await tab.text.inputValue(), "");
    server = await startServer(new URL(server.url).port);
    await tab.sees("#verdict", "Solvable in 1 move.");
    const text = await tab.text.inputValue();
    assert.match(text, /\n\nBAA\.\n\.AA\.\n/);
    await tab.page.reload();
    assert.equal(await tab.text.inputValue(), text);
  } finally {
    await server.stop();
  }
});

serverScenario("a server that holds a request in silence is reported until it answers", async (app) => {
  await app.open(TILES);
  await app.sees("#best", "4");
  /** @type {(() => Promise<void>)[]} */
  const held = [];
  await app.page.route("**/api/moves", (route) => held.push(() => route.continue()), { times: 1 });
  await app.keys("ArrowLeft");
  await app.sees("#offline", "The server does not answer.");
  await held[0]();
  await app.hasMade(1);
  assert.equal(await app.page.locator("#offline").textContent(), "");
});

serverScenario("Restart works while the server is stopped", async (app) => {
  app.losesRequests = true;
  const server = await startServer();
  const tab = await app.newTab(server.url + linkTo(TILES));
  try {
    await tab.hasMade(0);
    await tab.keys("ArrowLeft");
    await tab.hasMade(1);
  } finally {
    await server.stop();
  }
  await tab.keys("ArrowUp");
  await tab.sees("#offline", "The server does not answer.");
  await tab.press("Restart");
  await tab.sees("#move-count", /^0$/);
});
