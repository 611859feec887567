// The buttons that export saved games to a file, and import them.

import { byId, note, onClick, typed } from "../dom.js";
import { download } from "../download.js";
import { MAX_FILE_BYTES, readGamesFile, writeGamesFile } from "../storage/file.js";
import { hasUnsavedWork } from "../storage/records.js";
import { importGames, loadAll } from "../storage/saved.js";
import { TaskArea } from "../task.js";
import { counted, errorInWords, grouped } from "../words.js";

/** Gives the area that shows the results. @param {() => Promise<void>} onImport */
export function setUpTransfer(onImport) {
  const area = new TaskArea(byId("transfer-result"));
  const picker = typed("import-file", HTMLInputElement);
  onClick("export", () => area.show(exportFile()));
  onClick("import", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    area.clear();
    const result = await importFile(file);
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
    area.show(result);
    await onImport();
  });
  return area;
}

function exportFile() {
  const saved = loadAll();
  const isEmpty = [saved.games, saved.bests, saved.helpedBests].every((part) => Object.keys(part).length === 0);
  if (isEmpty) return note("plain", "There are no saved games to export yet.");
  const name = `loyd-games-${new Date().toISOString().slice(0, 10)}.json`;
  download(new Blob([writeGamesFile(saved)], { type: "application/json" }), name);
  return note("good", `${counted(saved.games.length, "game")} exported.`, `The file is ${name}.`);
}

/** @param {File} file */
async function importFile(file) {
  let saved;
  try {
    // One byte past the limit is enough for the file to be refused.
    saved = readGamesFile(new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer()));
  } catch (error) {
    return note("bad", `Nothing was imported from ${file.name}.`, errorInWords(error));
  }
  const counts = importGames(saved);
  if (hasUnsavedWork()) {
    return note("bad", "The games are imported, but the browser has not saved them all.", "Keep the file.");
  }
  const parts = [
    counts.added && `${grouped(counts.added)} new`,
    counts.merged && `${grouped(counts.merged)} merged, with the moves of both kept`,
    counts.unchanged && `${grouped(counts.unchanged)} already here`,
  ];
  const detail = parts.filter(Boolean).join("; ");
  return note("good", `${counted(saved.games.length, "game")} imported.`, detail && `${detail}.`);
}
