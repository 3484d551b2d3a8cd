import { ENDLESS, SLOW, lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

/** Leaves `easy` answered, and the search for `rising` running with its progress in view. */
async function startSlowSearch(bench: Workbench): Promise<void> {
  await bench.write(SLOW);
  await expect(bench.question("easy")).toContainText("holds");
  await bench.select("rising");
  await expect(bench.headline).toContainText(/is searching: [\d,]+ states/);
}

test("a syntax error is marked, explained and found by a click", async ({ bench, page }) => {
  await bench.write(lamp(3, 4).replace("state lit;", "state lit : ;"));
  const problem = bench.problems.getByRole("button").first();
  await expect(problem).toContainText(/expected.*door\.sysml:9:/i);
  await expect(page.locator(".cm-lint-marker-error").first()).toBeVisible();
  await problem.click();
  await expect(bench.editor).toBeFocused();
  await expect(page.locator(".cm-lineNumbers .cm-activeLineGutter")).toHaveText("9");
  await expect(bench.editor).toContainText("state lit : ;");
});

test("an unknown name is underlined, even after characters beyond 16 bits", async ({ bench, page }) => {
  await bench.write(lamp(3, 4).replace("{ presses <", "{ /* 🚀🚀 */ pressse <"));
  await expect(bench.problems).toContainText(/pressse.*did you mean presses/i);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("pressse");
  await bench.settled();
  await expect(bench.question("few")).toContainText("no answer");
});

test("an endless loop ends at a named limit", async ({ bench }) => {
  await bench.write(ENDLESS);
  await bench.ask("run", { Subject: "Endless::Forever" });
  await expect(bench.answer).toContainText("steps=1000000 (reached)");
  await expect(bench.headline).toContainText("No answer");
  await expect(bench.editor).toContainText("while i >= 0");
});

test("nesting of any depth gets a message, and costs no worker", async ({ bench }) => {
  const deep = 20_000;
  for (const text of [
    `calc def C { ${"(".repeat(deep)}1${")".repeat(deep)} }`,
    `calc def C { 1${" + 1".repeat(deep)} }`,
    "part p { ".repeat(deep) + "}".repeat(deep),
  ]) {
    await bench.open("deep.sysml", text);
    await expect(bench.problems).toContainText("error");
    await expect(bench.alert).toBeEmpty();
  }
});

test("Stop ends a search and its worker, and keeps what was finished", async ({ bench }) => {
  await startSlowSearch(bench);
  const before = await bench.countWorkers();
  await bench.button("Stop").click();
  await expect(bench.status).toHaveText("Stopped");
  await expect(bench.section("Engine plan")).toContainText("cancelled");
  expect(await bench.countWorkers()).toBeLessThan(before);
  await expect(bench.question("easy")).toContainText("holds");
  await expect(bench.editor).toContainText("package Slow");

  await bench.write(lamp(3, 4));
  await expect(bench.question("few")).toContainText("holds");
});

test("a killed runner costs its answer, which can be asked again", async ({ bench }) => {
  await startSlowSearch(bench);
  await bench.kill("runner");
  await expect(bench.headline).toContainText(/No answer.*ended from outside/);
  await expect(bench.question("easy")).toContainText("holds");
  await expect(bench.editor).toContainText("package Slow");
  await bench.button("Ask again").click();
  await expect(bench.headline).toContainText("is searching");
});

test("a killed coordinator is replaced, and checking goes on", async ({ bench }) => {
  await startSlowSearch(bench);
  await bench.kill("coordinator");
  await expect(bench.alert).toContainText(/The worker that reads the model stopped.*A new one has taken over/);
  await expect(bench.editor).toContainText("package Slow");
  await bench.write(lamp(3, 4));
  await expect(bench.question("few")).toContainText("holds");
});
