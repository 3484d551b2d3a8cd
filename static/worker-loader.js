// Starts the Rust worker. It is a classic script, as Trunk builds the worker for `importScripts`.

/**
 * @typedef {object} Scope
 * @property {string} name
 * @property {string} scriptUrl where this file lies, which a worker started from a blob cannot tell
 * @property {(url: URL) => void} importScripts
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** Takes the lock by which the page learns of this worker's death, and keeps it for life. */
function holdLock() {
  return new Promise((held) => {
    if (!navigator.locks) held(undefined);
    else navigator.locks.request(scope.name, () => new Promise(() => held(undefined))).catch(held);
  });
}

scope.importScripts(new URL("runner-glue.js", scope.scriptUrl));
scope.importScripts(new URL("assay-worker.js", scope.scriptUrl));
holdLock()
  // @ts-expect-error The script above declares `wasm_bindgen` with `let`, so no object holds it.
  .then(() => wasm_bindgen({ module_or_path: new URL("assay-worker_bg.wasm", scope.scriptUrl) }))
  // Otherwise a module that fails to load would tell the page nothing.
  .catch(reportError);
