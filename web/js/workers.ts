// Starts and ends workers, and notices when one is lost.

import { withWayOut } from "./loading.ts";

/**
 * The address of a worker script that runs `script` from this build's folder. It is a blob,
 * because only a worker started from a blob inherits the page's content security policy.
 */
export function workerAddress(script: string): string {
  const url = JSON.stringify(new URL(script, import.meta.url).href);
  const source = `self.scriptUrl = ${url}; importScripts(self.scriptUrl);`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

/** Reports the worker's first error as its loss, and keeps the error off the console. */
export function onFailure(worker: Worker, onLoss: (reason: string) => void): void {
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onLoss(event.message?.replace(/^Uncaught /, "") || "its script could not be loaded");
  });
}

/** As `onFailure`, for a worker that runs only the site's code and sends a message once it has started. */
export function onCrash(worker: Worker, onLoss: (reason: string) => void): void {
  let hasStarted = false;
  worker.addEventListener("message", () => (hasStarted = true), { once: true });
  onFailure(worker, (reason) => {
    // A panic is thrown with its words, so a bare trap is Rust's way to end a failed allocation.
    if (/^RuntimeError: unreachable/i.test(reason)) onLoss("it most likely ran out of memory");
    else onLoss(hasStarted ? reason : withWayOut(reason));
  });
}

const loader = workerAddress("worker-loader.js");

/** Runs `spawn` and returns the worker that it made, since gloo keeps its worker to itself. */
function capture(name: string, spawn: (address: string) => void): Worker {
  const Native = globalThis.Worker;
  const made: Worker[] = [];
  globalThis.Worker = class extends Native {
    constructor(address: string | URL) {
      super(address, { name });
      made.push(this);
    }
  };
  try {
    spawn(loader);
  } finally {
    globalThis.Worker = Native;
  }
  return made[0];
}

/** A Rust worker under watch. `onLoss` is called at most once, and never after `terminate`. */
export class Watched {
  readonly #worker: Worker;
  #ended = false;

  constructor(role: string, spawn: (address: string) => void, onLoss: (reason: string) => void) {
    // Locks are shared by all tabs of an origin, so the name must be unique among them.
    const name = `${role} ${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    const lose = (reason: string) => {
      if (this.#ended) return;
      this.terminate();
      onLoss(reason);
    };
    this.#worker = capture(name, spawn);
    onCrash(this.#worker, lose);
    // A worker that is killed sends no event. It holds the lock of its name from before its
    // first message, so the lock comes to us when it dies. A page on plain HTTP has no locks.
    const awaitDeath = () => navigator.locks?.request(name, () => lose("it was ended from outside")).catch(() => {});
    this.#worker.addEventListener("message", awaitDeath, { once: true });
  }

  terminate(): void {
    this.#ended = true;
    // oxlint-disable-next-line unicorn/prefer-add-event-listener -- gloo set this handler, and must hear no more
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
