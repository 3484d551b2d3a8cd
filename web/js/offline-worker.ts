// The service worker. Each build has a cache of its own, which stays until no tab can need it.

/** The build fills this in. `page` is the name of the copy of `index.html` in `folder`. */
declare const BUILD: { folder: string; page: string; files: string[] };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}

const worker = self as unknown as Scope;
const { scope } = worker.registration;
// One origin may hold several copies of the site.
const prefix = `assay ${scope} `;

async function builds(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

async function keepThisBuild(): Promise<void> {
  await (await caches.open(prefix + BUILD.folder)).addAll(BUILD.files);
}

async function dropOtherBuilds(): Promise<void> {
  const others = (await builds()).filter((name) => name !== prefix + BUILD.folder);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Of the newest build that is kept whole, as it may have saved work that an older one cannot read. */
async function keptDocument(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const isPage = [scope, `${scope}index.html`].includes(origin + pathname);
  for (const cacheName of (await builds()).toReversed()) {
    const address = isPage ? `${cacheName.slice(prefix.length)}/${BUILD.page}` : request;
    const kept = await caches.match(address, { cacheName });
    if (kept) return kept;
  }
  return Response.error();
}

async function respond(request: Request): Promise<Response> {
  if (request.mode === "navigate") return fetch(request).catch(() => keptDocument(request));
  // Any other file lies in a folder that is named by its content, so what is kept is never stale.
  return (await caches.match(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
