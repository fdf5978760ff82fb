import { Workbox } from "workbox-window";

/**
 * Has the browser keep the page for use offline, where it allows that. A new version that comes during a visit is
 * offered through `onWaiting`, and otherwise taken up at the next. Every tab then reloads, since the old files are gone.
 */
export function keepOffline(onWaiting: (renew: () => void) => void): void {
  if (!("serviceWorker" in navigator)) return;
  const workbox = new Workbox("./service-worker.js");
  const renew = (): void => workbox.messageSkipWaiting();
  let isControlled = navigator.serviceWorker.controller !== null;
  workbox.addEventListener("waiting", ({ wasWaitingBeforeRegister }) =>
    wasWaitingBeforeRegister ? renew() : onWaiting(renew),
  );
  workbox.addEventListener("controlling", () => {
    if (isControlled) location.reload();
    isControlled = true;
  });
  // Without a network, or with storage blocked, the page goes on as it is.
  const quietly = (work: Promise<unknown>): void => void work.catch(() => {});
  quietly(workbox.register());
  // An installed page may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || quietly(workbox.update()));
}
