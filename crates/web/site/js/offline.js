// Installs the service worker, and offers a new version once it is ready.

import { button, html, note } from "./dom.js";

/** The service worker may fetch the files again, and the first answer should not wait behind that. */
const DELAY_MS = 500;

/** Browsers have service workers only on HTTPS and localhost. Elsewhere the site works for as long as it is open. */
export function keepForOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  const place = html("div", { id: "update", role: "status" });
  document.querySelector(".notices")?.append(place);
  serviceWorker.onmessage = ({ data: folder }) => {
    const reload = button("Reload", () => location.reload());
    const offer = note("plain", "A new version of loyd is ready.", "Your games are kept.", reload);
    place.replaceChildren(import.meta.url.startsWith(folder) ? "" : offer);
  };
  // A failure, as when offline, leaves the version in use as it is.
  const update = () =>
    serviceWorker
      .register("sw.js")
      .then((registration) => (registration.installing ? registration : registration.update()))
      .catch(() => {});
  setTimeout(update, DELAY_MS);
  // An app on a home screen is resumed far more often than it is loaded.
  document.addEventListener("visibilitychange", () => document.hidden || update());
  addEventListener("online", update);
}
