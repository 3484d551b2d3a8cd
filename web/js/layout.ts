// Graph layout by elkjs, in a worker of its own that is fetched on first need.

import ELK from "elkjs/lib/elk-api.js";
import type { ElkNode } from "elkjs/lib/elk-api.js";

import { onCrash, workerAddress } from "./workers.ts";

class LayoutWorker {
  readonly #worker = new Worker(workerAddress("elk-worker.js"), { name: "layout" });
  readonly #elk = new ELK({ workerFactory: () => this.#worker });
  #abandon: ((reason: Error) => void) | undefined;
  ended = false;

  constructor() {
    onCrash(this.#worker, (reason) => this.end(reason));
  }

  get busy(): boolean {
    return this.#abandon !== undefined;
  }

  async layOut(graph: ElkNode): Promise<ElkNode> {
    try {
      return await new Promise((resolve, reject) => {
        this.#abandon = reject;
        this.#elk.layout(graph).then(resolve, reject);
      });
    } finally {
      this.#abandon = undefined;
    }
  }

  end(reason: string): void {
    this.ended = true;
    this.#worker.terminate();
    this.#abandon?.(new Error(reason));
  }
}

let current: LayoutWorker | undefined;

/** One diagram is shown at a time, so a new graph does not wait behind an earlier one. */
export async function layOut(graph: ElkNode): Promise<ElkNode> {
  if (current?.busy) current.end("another diagram was asked for");
  if (!current || current.ended) current = new LayoutWorker();
  return current.layOut(graph);
}
