// Has the browser keep the site, so that it opens with no network.

export function keepForOffline(): void {
  // Plain HTTP, a private window or a full disk rules this out, and the page works without it.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
