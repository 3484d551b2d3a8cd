// Fetches Z3, keeps it for later visits, and compiles it for all runners.

import { failToLoad } from "./loading.ts";
import { Z3 } from "./z3.ts";

const address = new URL(`../${Z3.folder}/z3-built.wasm`, import.meta.url);
let aborter: AbortController | undefined;

/** `onProgress` hears what fraction has arrived. */
export async function loadSolver(onProgress: (fraction: number) => void): Promise<WebAssembly.Module> {
  const { signal } = (aborter = new AbortController());
  // A page on plain HTTP has no such store, and a private window may refuse it.
  const store = await globalThis.caches?.open("assay-solver").catch(() => undefined);
  const compile = async (source: Response | Blob) => {
    onProgress(1);
    return WebAssembly.compile(await source.arrayBuffer());
  };
  const kept = await store?.match(address).then((it) => it && compile(it)).catch(() => undefined);
  if (kept) return kept;
  // A copy that does not compile must go, or the service worker would serve it in place of the site's.
  await store?.delete(address).catch(() => {});

  const download = await fetchWhole(signal, onProgress).catch((error) => {
    signal.throwIfAborted();
    return failToLoad(error);
  });
  const module = await compile(download);
  if (store) keep(store, download).catch(() => {});
  return module;
}

export function cancelSolver(): void {
  aborter?.abort(new Error("you cancelled its download"));
}

async function fetchWhole(signal: AbortSignal, onProgress: (fraction: number) => void): Promise<Blob> {
  const response = await fetch(address, { signal });
  if (!response.ok || !response.body) throw new Error(`the site answered ${response.status} for ${Z3.folder}`);
  const [reader, chunks] = [response.body.getReader(), [] as BlobPart[]];
  let received = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    received += read.value.length;
    // A header would give the compressed length.
    onProgress(received / Z3.bytes);
  }
  if (received !== Z3.bytes) throw new Error(`the site sent ${received} of its ${Z3.bytes} bytes`);
  return new Blob(chunks);
}

async function keep(store: Cache, download: Blob): Promise<void> {
  await Promise.all((await store.keys()).map((older) => store.delete(older)));
  await store.put(address, new Response(download));
  // With no network, the service worker gives it to the runners from here.
  await store.add(new URL("z3-built.js", address));
}
