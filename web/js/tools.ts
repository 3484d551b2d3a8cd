// Reads a tool's module from the user's disk.

import type { ToolModule } from "./runner/tools.ts";
import { onFailure, workerAddress } from "./workers.ts";

const MOST_MIB = 16;
const LOAD_SECONDS = 10;

const probe = workerAddress("tool-probe.js");

/** Rejects with why the file is no tool. */
export async function readTool(file: File): Promise<ToolModule> {
  if (file.size > MOST_MIB << 20) throw new Error(`it is larger than ${MOST_MIB} MiB`);
  const source = await file.text();
  const worker = new Worker(probe, { name: "tool probe" });
  return new Promise<ToolModule>((resolve, reject) => {
    const fail = (reason: string) => reject(new Error(reason));
    setTimeout(fail, LOAD_SECONDS * 1000, `it was still loading after ${LOAD_SECONDS} seconds`);
    onFailure(worker, fail);
    worker.addEventListener("message", ({ data }) => {
      if (typeof data?.name === "string") resolve({ name: data.name, version: data.version, file: file.name, source });
      else fail(data?.fault ?? "it posted a message while it loaded");
    });
    worker.postMessage(source);
  }).finally(() => worker.terminate());
}
