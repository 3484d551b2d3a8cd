// The console's parser. It is a module of its own, as most visits never need it.

import { failToLoad } from "./loading.ts";

let parser: Promise<object> | undefined;

/** Gives the exports of `workers/src/console.rs`. Callers are answered in the order of their calls. */
export function loadConsole(): Promise<object> {
  return (parser ??= load().catch((error) => {
    parser = undefined;
    failToLoad(error);
  }));
}

async function load(): Promise<object> {
  const module = await import(new URL("assay-console.js", import.meta.url).href);
  await module.default();
  return module;
}
