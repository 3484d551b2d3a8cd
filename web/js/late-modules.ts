// Modules that are fetched on first need.

import { failToLoad } from "./loading.ts";

const failures = new Map<string, number>();

/** Imports a module of this build. Firefox remembers an address that failed, so each new try has its own. */
export async function importLate<Module>(file: string): Promise<Module> {
  const failed = failures.get(file) ?? 0;
  return import(new URL(failed ? `${file}#${failed}` : file, import.meta.url).href).catch((error) => {
    failures.set(file, failed + 1);
    failToLoad(error);
  });
}
