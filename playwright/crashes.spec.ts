// Workers that panic, run out of memory or crash. Each costs an answer, and never the text.

import type { Page, Route } from "@playwright/test";

import { type } from "./console.ts";
import { inspect } from "./inspection.ts";
import { CLASH, lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

/** Adds to a script of the site, for the workers that start from now on. */
async function amend(page: Page, file: string, change: (script: string) => string, times?: number): Promise<void> {
  const serve = async (route: Route) => {
    const script = await (await fetch(route.request().url())).text();
    await route.fulfill({ contentType: "text/javascript", body: change(script) });
  };
  await page.context().route(`**/${file}`, serve, { times });
}

/** Reloads the page on this text, with `harm` done in each worker of a role before it starts. */
async function reloadWith(bench: Workbench, text: string, role: string, harm: () => void): Promise<void> {
  await bench.write(text);
  await amend(bench.page, "worker-loader.js", (script) => `if (self.name.startsWith("${role}")) (${harm})();\n${script}`);
  await bench.page.reload();
}

/** A worker panics at a request or a job that it cannot read. */
function garbleMessages(): void {
  const garble = (holder: Record<string, unknown>) => {
    for (const [key, value] of Object.entries(holder)) {
      if (typeof value === "string" && value.startsWith('{"')) holder[key] = "nonsense";
      else if (value instanceof Object) garble(value as typeof holder);
    }
  };
  addEventListener("message", ({ data }) => garble(data));
}

/** Takes all but 16 MiB of the module's 4 GiB. The pages are never touched, so they cost nothing. */
function exhaustMemory(): void {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    const memory = made.instance.exports.memory as WebAssembly.Memory;
    memory.grow(65_536 - 256 - memory.buffer.byteLength / 65_536);
    return made;
  };
}

function refuseMemory(): void {
  WebAssembly.Memory = function () {
    throw new RangeError("could not allocate memory");
  } as unknown as typeof WebAssembly.Memory;
}

test("a coordinator that panics says why, and is not tried for ever", async ({ bench, page }) => {
  await reloadWith(bench, lamp(3, 4), "coordinator", garbleMessages);
  await expect(bench.alert).toContainText(/panicked at.*both ends come from one build.*checking waits/s);
  await expect(bench.editor).toContainText("package Lamp");
  await inspect(page, "coordinator-panic");

  await page.context().unrouteAll();
  await bench.button("Check again").click();
  await expect(bench.question("few")).toContainText("holds");
  await expect(bench.alert).toBeEmpty();
});

test("a runner that panics gives no verdict, and the next one answers", async ({ bench, page }) => {
  await reloadWith(bench, lamp(3, 4), "runner", garbleMessages);
  await bench.settled();
  await expect(bench.headline).toContainText(/No answer.*both ends come from one build/s);
  await expect(bench.editor).toContainText("package Lamp");
  await inspect(page, "runner-panic");

  await page.context().unrouteAll();
  await bench.button("Ask again").click();
  await expect(bench.question("few")).toContainText("holds");
  // The lost job was to list the subject's questions, so all of them are asked.
  await expect(bench.questions).toHaveCount(2);
});

test("a coordinator with no memory for a model says so, and reads a smaller one", async ({ bench, page }) => {
  await reloadWith(bench, lamp(3, 4), "coordinator", exhaustMemory);
  await bench.settled();
  const parts = Array.from({ length: 100_000 }, (_, index) => `part p${index};`).join("\n");
  await bench.write(parts);
  await expect(bench.alert).toContainText(/ran out of memory.*checking waits/);
  await expect(bench.editor).toContainText("part p99999;");
  await inspect(page, "coordinator-memory");

  await bench.write(lamp(3, 3));
  await expect(bench.question("few")).toContainText("violated");
});

test("a search with less memory than its budget proves nothing, and the next is answered", async ({ bench, page }) => {
  await reloadWith(bench, lamp(2_000_000, 2_000_001), "runner", exhaustMemory);
  await bench.settled();
  const reply = await type(bench, "holds --engine check --depth 5000000");
  await expect(reply).toContainText("memory");
  await expect(reply).not.toContainText("proved");
  await expect(bench.editor).toContainText("presses < 2000001");
  await inspect(page, "runner-memory");

  await bench.write(lamp(3, 3));
  await expect(bench.question("few")).toContainText("violated");
});

test("a solver that is refused its memory is a reason, and the other engines go on", async ({ bench, page }) => {
  await reloadWith(bench, lamp(3, 3) + CLASH, "runner", refuseMemory);
  await bench.settled();
  await expect(await type(bench, "solve --subject Clash")).toContainText(/solver could not start.*could not allocate memory/);
  await inspect(page, "solver-memory");
  await expect(await type(bench, "holds --subject Lamp::Switch --engine all")).toContainText("violated (witnessed");
});

test("a solver that crashes in a query gives no verdict, and is replaced", async ({ bench, page }) => {
  await bench.open("clash.sysml", CLASH);
  const crash = `() => { throw new WebAssembly.RuntimeError("memory access out of bounds"); }`;
  const crashing = `initZ3 = ((init) => async (it) => Object.assign(await init(it), { UTF8ToString: ${crash} }))(initZ3);`;
  await amend(page, "z3-built.js", (script) => `${script}\n${crashing}`, 1);
  await expect(await type(bench, "solve")).toContainText(/No answer.*memory access out of bounds/);
  await expect(await type(bench, "solve")).toContainText("unsatisfiable (proved");
});

test("a layout worker that crashes costs only the drawing", async ({ bench, page }) => {
  await bench.write(lamp(3, 3));
  await amend(page, "elk-worker.js", (script) => `${script}\nonmessage = () => { throw new RangeError("out of memory"); };`);
  await page.reload();
  await expect(bench.answer).toContainText(/could not be laid out.*out of memory/);
  await expect(bench.answer).toContainText("violated (witnessed");
  await inspect(page, "layout-crash");

  await page.context().unrouteAll();
  await bench.button("Try again").click();
  await expect(bench.answer.locator("svg .state", { hasText: "dark" })).toBeVisible();
});
