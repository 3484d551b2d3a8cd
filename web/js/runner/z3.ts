// A runner's own instance of Z3.

import { failToLoad } from "../loading.ts";
import { type Instance, Z3Context as Context } from "../z3-context.ts";
import { Z3 } from "../z3.ts";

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
    try {
      importScripts(new URL(`../${Z3.folder}/z3-built.js`, scriptUrl));
    } catch (error) {
      failToLoad(error);
    }
    initZ3({
      instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then((it) => done(it, module)).catch(reject),
      printErr: () => {},
    }).then(resolve, reject);
  });
}

export class Z3Context extends Context {
  constructor() {
    super(z3);
  }
}
