// Keeps the page for offline visits. The package keeps the model itself.
declare const self: ServiceWorkerGlobalScope;
/** The build writes this in. A new version makes a new worker, which replaces the old files. */
declare const SITE: { version: string; files: string[] };

const PREFIX = `veracade-demo:${self.registration.scope}:`;
const CACHE = PREFIX + SITE.version;

self.addEventListener("install", (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const deleteOutdated = async () => {
    const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(outdated.map((name) => caches.delete(name)));
  };
  event.waitUntil(deleteOutdated());
});

self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const file = (url.origin + url.pathname).replace(/\/$/, "/index.html").replace(self.registration.scope, "");
  if (event.request.method !== "GET" || !SITE.files.includes(file)) return;
  event.respondWith(caches.match(file, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});

export {};
