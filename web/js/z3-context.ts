// A context of Z3, called synchronously. This lies below the documented interface of z3-solver,
// so its version is pinned.

export interface Instance {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  ccall(name: string, returns: "number" | null, types?: string[], values?: number[]): number;
}

export class Z3Context {
  readonly #z3: Instance;
  readonly #context: number;

  constructor(z3: Instance) {
    this.#z3 = z3;
    // Options outlive the context that set them.
    this.#call("Z3_global_param_reset_all");
    const config = this.#call("Z3_mk_config");
    this.#context = this.#call("Z3_mk_context", config);
    this.#call("Z3_del_config", config);
    // An error is then printed with the replies, as Z3's own program does.
    this.#call("set_noop_error_handler", this.#context);
  }

  evaluate(script: string): string {
    // Passed as a string, a long script would overflow Z3's stack.
    const bytes = new TextEncoder().encode(`${script}\0`);
    const address = this.#call("malloc", bytes.length);
    if (address === 0) throw new RangeError("it ran out of memory");
    this.#z3.HEAPU8.set(bytes, address);
    const reply = this.#z3.UTF8ToString(this.#call("Z3_eval_smtlib2_string", this.#context, address));
    this.#call("free", address);
    return reply;
  }

  close(): void {
    this.#call("Z3_del_context", this.#context);
  }

  #call(name: string, ...values: number[]): number {
    return this.#z3.ccall(name, "number", [], values);
  }
}
