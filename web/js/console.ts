// The console's parser. It is a module of its own, as most visits never need it.

import { importLate } from "./late-modules.ts";
import { failToLoad } from "./loading.ts";

let parser: Promise<object> | undefined;

/** Gives the exports of `workers/src/console.rs`. Callers are answered in the order of their calls. */
export function loadConsole(): Promise<object> {
  return (parser ??= load().catch((error) => {
    parser = undefined;
    throw error;
  }));
}

async function load(): Promise<object> {
  const module = await importLate<{ default(): Promise<unknown> }>("assay-console.js");
  await module.default().catch(failToLoad);
  return module;
}
