// The packed JavaScript package, installed in an empty folder.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

import { expect, test } from "@playwright/test";

import { serve } from "../web/tooling/serve.js";
import { npm, root } from "../web/tooling/shell.js";
import { FILE, reportOfCli } from "./console.ts";
import { lamp } from "./models.ts";

const tarball = process.env.ASSAY_TARBALL;
const files = JSON.stringify([{ name: "lamp.sysml", text: lamp(3, 3) }]);
const LOAD = `import { engines, load, useSolver } from "assay-sysml"; const model = load(${files});`;
const QUESTION = `{ kind: "holds", subject: "Lamp::Switch", property: "presses < 2" }`;
let folder: string;

function run([program, ...args]: string[]): { said: string; status: number | null } {
  // Playwright turns colour on for the processes under it.
  const env = { ...process.env, FORCE_COLOR: "0" };
  const { stdout, stderr, status } = spawnSync(program, args, { cwd: folder, encoding: "utf8", env });
  return { said: (stdout + stderr).trim(), status };
}

function node(program: string): string {
  writeFileSync(path.join(folder, "program.mjs"), program);
  return run([process.execPath, "program.mjs"]).said;
}

test.describe("the JavaScript package @full", () => {
  test.skip(!tarball, "`npm run test:full` packs it");
  test.beforeAll(() => {
    folder = mkdtempSync(path.join(os.tmpdir(), "assay-package-"));
    expect(run(npm("install", "--prefix", folder, "--no-audit", tarball!)).status).toBe(0);
  });
  test.afterAll(() => rmSync(folder, { recursive: true }));

  test("answers in Node as its manual says", () => {
    const [, program, said] = /```js\n(.*?)```.*?```text\n(.*?)\n```/s.exec(readFileSync(path.join(root, "docs/package.md"), "utf8"))!;
    expect(node(program)).toBe(said);
    expect(node(`${LOAD} console.log(model.subjects.join(), model.verify().answers[0].claim);`)).toBe("Lamp::Switch violated");
  });

  test("has these exports, and a model these members", () => {
    const said = node(`import * as assay from "assay-sysml";
      import schema from "assay-sysml/report.schema.json" with { type: "json" };
      const members = Object.getOwnPropertyNames(assay.Model.prototype).filter((name) => !/^(__|constructor)/.test(name));
      console.log(JSON.stringify([Object.keys(assay), members.toSorted(), schema.title]));`);
    const [exports, members, title] = JSON.parse(said.split("\n")[0]);
    expect(exports).toEqual(["Model", "engines", "load", "useSolver"]);
    expect(members).toEqual(["ask", "diagnostics", "free", "subjects", "verify"]);
    expect(title).toBe("Report");
  });

  test("gives a model's diagnostics, strictly if asked, until it is freed", () => {
    const said = node(`import { Model, load } from "assay-sysml";
      const files = [{ name: "a.sysml", text: "\\nattribute x : Real;" }];
      for (const strict of [undefined, true]) {
        const model = load(files, strict);
        const [{ severity, file, line }] = model.diagnostics;
        console.log(model instanceof Model, severity, file, line);
        model.free();
        try { model.diagnostics; } catch { console.log("freed"); }
      }`);
    expect(said.split("\n")).toEqual(["true warning a.sysml 2", "freed", "true error a.sysml 2", "freed"]);
  });

  test("heeds the options and the settings, and reports as the command line does", () => {
    const text = lamp(3, 4);
    const answers = (call: string) =>
      JSON.parse(node(`import { load } from "assay-sysml";
        console.log(JSON.stringify(load(${JSON.stringify([{ name: FILE, text }])}).${call}.answers));`));
    const few = `{ kind: "holds", subject: "Lamp::Switch", options: { events: ["Press"], environment: "closed" } }`;
    for (const [call, line] of [
      ["verify()", "verify"],
      [`verify({ environment: "closed" }, { engine: "explore" })`, "verify --environment closed --engine explore"],
      [`verify({}, { engine: "check", budget: { states: 2 } })`, "verify --engine check --states 2"],
      [`ask(${few}, { budget: { depth: 7 } })`, "holds --subject Lamp::Switch --events Press --environment closed --depth 7"],
    ]) {
      expect(answers(call), line).toEqual(reportOfCli(text, line).answers);
    }
    const names = node(`${LOAD} console.log(engines().map((it) => it.name).join(" "));`);
    expect(names).toBe("check cover explore hunt prove run sequences smt solve structure sweep");
  });

  test("answers in a page", async ({ page }) => {
    const imports = { "assay-sysml": "./node_modules/assay-sysml/browser.js" };
    const program = `${LOAD} document.body.textContent = model.ask(${QUESTION}).answers[0].claim;`;
    const html = `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module">${program}</script>`;
    writeFileSync(path.join(folder, "index.html"), html);
    const { url, close } = await serve({ folder });
    await page.goto(url);
    await expect(page.locator("body")).toHaveText("violated");
    close();
  });

  test("uses a solver once it is lent one", () => {
    const ask = `console.log(engines().find((it) => it.name === "smt").status === "ready",
      model.ask(${QUESTION}, { engine: "smt" }).answers[0].strength);`;
    const z3 = `(await import(${JSON.stringify(import.meta.resolve("z3-solver"))})).init()`;
    expect(node(`${LOAD} ${ask} useSolver(await ${z3}); ${ask}`)).toBe("false not-covered\ntrue witnessed");
  });

  test("names what is wrong in a call, and goes on working", () => {
    for (const [call, message] of [
      [`model.ask({ kind: "holds", subject: "Lamp::Switch", proprety: "false" })`, "Question has no field `proprety`"],
      [`model.ask({ kind: "hold", subject: "Lamp::Switch" })`, "unknown variant `hold`"],
      [`model.verify({ horizn: "1" })`, "Options has no field `horizn`"],
      [`model.verify({}, { budget: { state: 1 } })`, "Budget has no field `state`"],
      [`model.ask()`, "cannot read the question"],
      [`load("part def A;")`, "cannot read the files"],
      [`useSolver({})`, "takes what `await init()`"],
    ]) {
      const said = node(`${LOAD} try { ${call}; } catch (error) { console.log(error.message); } console.log(model.verify().format);`);
      expect(said).toContain(message);
      expect(said).toMatch(/\n1$/);
    }
  });

  test("has types that take a right program, and refuse a wrong one", () => {
    const check = (program: string) => {
      writeFileSync(path.join(folder, "typed.mts"), `${LOAD}\n${program}`);
      const tsc = path.join(root, "node_modules/typescript/bin/tsc");
      return run([process.execPath, tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "esnext", "typed.mts"]).said;
    };
    const right = `import type { Answer } from "assay-sysml";
      const answer: Answer = model.ask(${QUESTION}, { budget: { states: 10 } }).answers[0];
      console.log(answer.strength === "proved", answer.witness?.schedule, engines()[0].name);`;
    expect(check(right)).toBe("");
    expect(check(right.replace('"proved"', '"certain"'))).toContain("certain");
  });
});
