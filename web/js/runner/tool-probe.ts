// A worker that tries a module once, so that the page learns its name without running it.

import { describe, importTool } from "./tools.ts";

addEventListener("message", ({ data: source }) => {
  importTool(source).then(
    ({ name, version }) => postMessage({ name, version }),
    (thrown) => postMessage({ fault: describe(thrown) }),
  );
});
