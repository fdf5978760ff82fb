import { Workbox } from "workbox-window";
import type { Durability } from "../state/durability.js";

/**
 * Has the browser keep the page for use offline, where it allows that. A new version that comes during a visit is
 * offered, and otherwise taken up at the next. Every tab then reloads, since the old files are gone.
 */
export function keepOffline(durability: Durability): void {
  if (!("serviceWorker" in navigator)) return;
  const workbox = new Workbox("./service-worker.js");
  const renew = (): void => workbox.messageSkipWaiting();
  workbox.addEventListener("waiting", ({ wasWaitingBeforeRegister }) =>
    wasWaitingBeforeRegister ? renew() : durability.update({ applyUpdate: renew }),
  );
  workbox.addEventListener("controlling", () => {
    if (durability.worksOffline) location.reload();
    durability.update({ worksOffline: true });
  });
  durability.update({ worksOffline: navigator.serviceWorker.controller !== null });
  // Without a network, or with storage blocked, the page goes on as it is.
  const quietly = (work: Promise<unknown>): void => void work.catch(() => {});
  quietly(workbox.register());
  // An installed page may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || quietly(workbox.update()));
}
