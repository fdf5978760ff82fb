// Keeps a copy of the page, so that it works with no network. A new version is fetched whole before it replaces the old one.

import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

/** Every file of the page. scripts/bundle.mjs fills it in. */
declare const PAGE_FILES: PrecacheEntry[];
declare function skipWaiting(): Promise<void>;

precacheAndRoute(PAGE_FILES, { ignoreURLParametersMatching: [/./] });
clientsClaim();
addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && skipWaiting());
