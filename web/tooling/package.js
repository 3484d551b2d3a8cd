// Builds the JavaScript package into `pkg/`, and packs it.

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { packageNotices } from "./notices.js";
import { setUpBuild, setUpWasmPack } from "./setup.js";
import { npm, output, root, run, say } from "./shell.js";

const folder = path.join(root, "pkg");

/** Each host starts the module in its own way. */
const ENTRIES = {
  "node.js": `import { readFileSync } from "node:fs";
import { initSync } from "./assay.js";
initSync({ module: readFileSync(new URL("assay_bg.wasm", import.meta.url)) });`,
  "browser.js": `import start from "./assay.js";
await start();`,
};

/** Gives the path of the tarball. */
export async function buildPackage() {
  setUpBuild();
  setUpWasmPack();
  say("Building the JavaScript package into pkg/");
  rmSync(folder, { recursive: true, force: true });
  const options = ["--target", "web", "--profile", "wasm", "--no-opt", "--no-pack", "--mode", "no-install"];
  run(["wasm-pack", "build", ...options, "--out-dir", folder, "--out-name", "assay", "workers/package", "--locked"]);
  // npm would leave out all that it names.
  rmSync(path.join(folder, ".gitignore"));

  // These need the npm packages, which the set-up may have installed only now.
  const [{ build }, { compile }] = await Promise.all([import("esbuild"), import("json-schema-to-typescript")]);
  await build({ absWorkingDir: root, entryPoints: ["web/js/z3-context.ts"], format: "esm", target: "es2022", outdir: folder });
  const style = { additionalProperties: false, bannerComment: "", unreachableDefinitions: true };
  write("report.d.ts", await compile(read("static/report.schema.json"), "Report", style));
  for (const [name, start] of Object.entries(ENTRIES)) {
    write(name, `${start}\nexport { Model, engines, load, useSolver } from "./assay.js";`);
  }
  write("index.d.ts", `export { Model, engines, load, useSolver } from "./assay.js";\nexport type * from "./assay.js";`);
  write("notices.txt", packageNotices());
  write("package.json", JSON.stringify(manifest(), undefined, 2));
  for (const file of ["LICENSE-APACHE", "LICENSE-MIT", "static/report.schema.json"]) {
    copyFileSync(path.join(root, file), path.join(folder, path.basename(file)));
  }
  copyFileSync(path.join(root, "docs/package.md"), path.join(folder, "README.md"));

  const [{ filename }] = JSON.parse(output(npm("pack", "--json", "--pack-destination", folder, folder)));
  say(`Install it with: npm install ${path.join(folder, filename)}`);
  return path.join(folder, filename);
}

function manifest() {
  const { version, license, engines, dependencies } = read("package.json");
  return {
    name: "assay-sysml",
    version,
    description: "Runs, explores, model-checks and proves SysML v2 models, in Node or in a page",
    license,
    type: "module",
    engines,
    exports: {
      ".": { types: "./index.d.ts", node: "./node.js", default: "./browser.js" },
      "./report.schema.json": "./report.schema.json",
    },
    peerDependencies: { "z3-solver": dependencies["z3-solver"] },
    peerDependenciesMeta: { "z3-solver": { optional: true } },
  };
}

/** @param {string} file of JSON */
function read(file) {
  return JSON.parse(readFileSync(path.join(root, file), "utf8"));
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  writeFileSync(path.join(folder, name), `${text}\n`);
}
