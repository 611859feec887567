// Starts `loyd serve` on a free port of loopback, with a cache folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROGRAM = process.env.LOYD ?? fileURLToPath(new URL("../../../target/debug/loyd", import.meta.url));

/** Y and Z cannot pass each other in the corridor, and the room above has countless positions. */
export const HOPELESS = `kind: blocks

AA.BB.CC/A..B...C/.DD.EEE./.DD..E../FFF.G.HH/F...G..H/.I.JJ.K./########/Y.....Z.

goal:
......../......../......../......../......../......../......../......../Z.....Y.`;

export async function startServer(port = "0") {
  const cache = mkdtempSync(join(tmpdir(), "loyd-web-"));
  const child = spawn(PROGRAM, ["serve", "--port", port, "--no-open", "--json"], {
    env: { ...process.env, LOYD_CACHE_DIR: cache },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = () => {
    child.kill();
    rmSync(cache, { recursive: true, force: true });
    return exited;
  };
  process.once("exit", stop);
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  return { url: String(JSON.parse(line).url), pid: child.pid, stop };
}
