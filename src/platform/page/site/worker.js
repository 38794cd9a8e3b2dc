// The service worker. It keeps one whole build, and serves it when there is no network.
//
// `scripts/web` writes the build's folder and files into it, so each build has a worker of its own. A newer worker
// waits until no page is using the older one, and only then drops the older build. So a page never loses its files,
// and is never reloaded for an update.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FOLDER = "@FOLDER@";
const FILES = "@FILES@".split(" ");
/** Several games may share a host, and so its caches. */
const CACHE_PREFIX = `tidewell ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + FOLDER;
const PAGE = "index.html";
/** Milliseconds for which the host is asked for a newer page, before the kept one is used. */
const PAGE_WAIT = 3000;

/** It keeps all of the build or none of it. */
async function keepBuild() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  if (!page.ok || !text.includes(FOLDER)) {
    throw new Error("the host's page is not of this build");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A new response, since a browser refuses one for a page that came by a redirect.
  await cache.put(PAGE, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request | string} request */
function kept(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

/**
 * The host's page names the newest build, so an update comes as the game is opened.
 * @param {Request} request
 */
async function newestPage(request) {
  const fromHost = fetch(request);
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, PAGE_WAIT));
  const inTime = await Promise.race([fromHost, patience]).catch(() => undefined);
  return inTime && inTime.status < 400 ? inTime : ((await kept(PAGE)) ?? fromHost);
}

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(new URL(worker.registration.scope).pathname.length);
  if (request.mode === "navigate" && ["", PAGE].includes(path)) {
    event.respondWith(newestPage(request));
  } else if (FILES.includes(path)) {
    event.respondWith(kept(request).then((response) => response ?? fetch(request)));
  }
});
