// All that a runner's Rust code imports from JavaScript, as the global `runnerGlue`.

export { callTool, startTools } from "./tools.ts";
export { Z3Context, startZ3 } from "./z3.ts";
