// All that the page's Rust code imports from JavaScript. Its other half is web/src/glue.rs.

export { loadConsole } from "./console.ts";
export * from "./editor.ts";
export * from "./files.ts";
export { layOut } from "./layout.ts";
export { keepForOffline } from "./offline.ts";
export { saveFile } from "./saving.ts";
export { scrollToItem } from "./scrolling.ts";
export { cancelSolver, loadSolver } from "./solver.ts";
export { readTool } from "./tools.ts";
export { exportSvg, fit, steer, zoom } from "./viewport.ts";
export { Watched } from "./workers.ts";
