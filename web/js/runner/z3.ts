// One instance of Z3, called synchronously. This lies below the package's documented interface,
// so its version is pinned.

import { Z3 } from "../z3.ts";

interface Instance {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  ccall(name: string, returns: "number" | null, types?: string[], values?: number[]): number;
}

interface Settings {
  instantiateWasm(imports: WebAssembly.Imports, done: (it: WebAssembly.Instance, of: WebAssembly.Module) => void): void;
  printErr(line: string): void;
}

declare const scriptUrl: string;
declare function importScripts(url: URL): void;
declare function initZ3(settings: Settings): Promise<Instance>;

let z3: Instance;

export async function startZ3(module: WebAssembly.Module): Promise<void> {
  z3 ??= await new Promise((resolve, reject) => {
    importScripts(new URL(`../${Z3.folder}/z3-built.js`, scriptUrl));
    initZ3({
      instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then((it) => done(it, module)).catch(reject),
      printErr: () => {},
    }).then(resolve, reject);
  });
}

function call(name: string, ...values: number[]): number {
  return z3.ccall(name, "number", [], values);
}

export class Z3Context {
  readonly #context: number;

  constructor() {
    // Options outlive the context that set them.
    call("Z3_global_param_reset_all");
    const config = call("Z3_mk_config");
    this.#context = call("Z3_mk_context", config);
    call("Z3_del_config", config);
    // An error is then printed with the replies, as Z3's own program does.
    call("set_noop_error_handler", this.#context);
  }

  evaluate(script: string): string {
    // Passed as a string, a long script would overflow Z3's stack.
    const bytes = new TextEncoder().encode(`${script}\0`);
    const address = call("malloc", bytes.length);
    if (address === 0) throw new RangeError("it ran out of memory");
    z3.HEAPU8.set(bytes, address);
    const reply = z3.UTF8ToString(call("Z3_eval_smtlib2_string", this.#context, address));
    call("free", address);
    return reply;
  }

  close(): void {
    call("Z3_del_context", this.#context);
  }
}
