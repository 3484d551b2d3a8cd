// The user's tools inside a worker: their modules, and calls of their functions.

/** A module as the page keeps it: `ToolModule` in the workers' protocol. */
export interface ToolModule {
  name: string;
  version?: string;
  file: string;
  source: string;
}

interface Tool {
  name: string;
  version?: string;
  compute(request: unknown): unknown;
}

/** `Result<String, ToolFailure>` in the report crate. */
type Result = { Ok: string } | { Err: { Unavailable: string } | { Process: string } | { Malformed: string } };

/** Each tool by its name, or why its module did not load this time. */
const tools = new Map<string, Tool | string>();

/** Runs a module, and checks that it is a tool. */
export async function importTool(source: string): Promise<Tool> {
  withhold();
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const { toolName, version, default: compute } = await import(address).finally(() => URL.revokeObjectURL(address));
  if (typeof toolName !== "string" || !toolName) throw 'it must name its tool: `export const toolName = "…"`';
  if (!["string", "undefined"].includes(typeof version)) throw "its `version` must be a string";
  if (typeof compute !== "function") throw "its default export must be the function that computes";
  return { name: toolName, version, compute };
}

export async function startTools(modules: ToolModule[]): Promise<void> {
  for (const { name, source } of modules) tools.set(name, await importTool(source).catch(describe));
}

/** Gives a `Result` as JSON. */
export function callTool(name: string, request: string, longestReply: number): string {
  return JSON.stringify(call(tools.get(name)!, request, longestReply));
}

/** The words of whatever was thrown. */
export function describe(thrown: unknown): string {
  return thrown instanceof Object && !(thrown instanceof Error) ? "an object that is no `Error`" : String(thrown);
}

function call(tool: Tool | string, request: string, longestReply: number): Result {
  if (typeof tool === "string") return { Err: { Unavailable: `its module did not load: ${tool}` } };
  let reply;
  try {
    reply = tool.compute(JSON.parse(request));
  } catch (thrown) {
    return { Err: { Process: `it threw ${describe(thrown)}` } };
  }
  try {
    return { Ok: serialise(reply, longestReply) };
  } catch (thrown) {
    return { Err: { Malformed: describe(thrown) } };
  }
}

function serialise(reply: unknown, longest: number): string {
  if (reply instanceof Promise) throw "it returned a promise, and must be synchronous";
  const text = JSON.stringify(reply, (_, value) => {
    // JSON would turn these into `null`.
    if (typeof value === "number" && !Number.isFinite(value)) throw `its reply holds ${value}, which is no finite number`;
    return value;
  });
  if (text === undefined) throw "it returned nothing";
  if (text.length > longest) throw `its reply is longer than ${longest} bytes`;
  return text;
}

/**
 * The page's content security policy keeps this worker from other origins, but would not bind a
 * worker that it started from one of the site's files. The stores hold the user's text and the solver.
 */
function withhold(): void {
  for (let holder = self; holder; holder = Object.getPrototypeOf(holder)) {
    for (const name of ["Worker", "SharedWorker", "caches", "indexedDB"]) Reflect.deleteProperty(holder, name);
  }
}
