import { family } from "../web/tooling/families.js";
import { fromCorpus, lamp } from "./models.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";

test("the page opens on an example that is already answered", async ({ bench }) => {
  await expect(bench.question("shutWhileMoving")).toContainText(/violated.*witnessed/);
  await expect(bench.answer).toContainText("One concrete run shows it");
  // Call, Floor, Close and Call, after the start.
  await expect(bench.section("Witness").locator(".step")).toHaveCount(5);
  await expect(bench.section("Engine plan")).toContainText(/check answered .*violated \(witnessed/);
  await expect(bench.problems).toBeHidden();
});

test("a step shows what it changed, its source and its state", async ({ bench, page }) => {
  const last = bench.section("Witness").locator(".step").last();
  await expect(last).toContainText("moving = true");
  await last.click();
  await expect(page.locator(".cm-line:has(.code-spotlight)")).toContainText("first closing accept Call");
  await expect(page.locator(".state.active .name")).toHaveText(["travelling"]);
});

test("a dropped model's trap is drawn with its way in", async ({ bench, page }) => {
  await bench.open("trap-probe.sysml", fromCorpus("sysprose/fixtures/trap-probe.sysml"));
  const diagram = bench.section("State diagram");
  await expect(diagram.locator(".state.leaf.trap .name")).toHaveText(["failsafe", "failsafeHold"]);
  await expect(diagram.locator(".state.leaf.trap .tag")).toHaveText(["trap", "trap"]);
  await expect(diagram.locator(".transition.way-in text")).toHaveText([/^\(1\)/, /^\(2\)/, /^\(3\)/]);
  await expect(diagram.locator(".legend")).toContainText("Trap");
  await expect(bench.button("The way there: 3 steps").first()).toHaveAttribute("aria-expanded", "true");
  await expect(page.getByRole("navigation", { name: "Files" }).getByRole("listitem")).toHaveCount(1);
});

test("unreachable states and dead transitions are marked in words", async ({ bench }) => {
  await bench.open("lamp.sysml", lamp(0, 1));
  const diagram = bench.section("State diagram");
  await expect(diagram.getByRole("img").locator(".state.unreachable")).toContainText(["litunreachable"]);
  await expect(diagram.getByRole("img").locator(".transition.dead text").first()).toContainText("× Press");
});

test("three workers that may lose updates give three outcomes, each with a witness", async ({ bench }) => {
  await bench.open("lost_update.sysml", family("lost_update 3").text);
  await bench.select("3 outcomes");
  const table = bench.section("Outcomes");
  await expect(table.getByRole("columnheader", { name: "counter" })).toBeVisible();
  await expect(table.locator(".outcome td:nth-child(2)")).toHaveText(["1", "2", "3"]);
  await table.locator(".outcome").last().getByRole("button").click();
  await expect(table.locator(".steps")).toContainText("counter = 3");
});

test("verdicts follow the text, and older ones are marked meanwhile", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(3, 3));
  const few = bench.question("few");
  await expect(few).toContainText("violated");

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await bench.write(lamp(3, 4));
  await expect(bench.answer).toContainText("Out of date");
  await expect(few).toContainText("violated");

  await page.clock.resume();
  await expect(few).toContainText(/holds.*proved/);
  await expect(bench.answer).not.toContainText("Out of date");
});

test("the first example can be mended as its comments say", async ({ bench, page }) => {
  await page.getByText("first closing accept Call").click();
  await page.keyboard.press("Home");
  await page.keyboard.type("// ");
  await expect(bench.question("shutWhileMoving")).toContainText(/holds.*proved/);
  await page.getByText("first testing accept Shut").click();
  await page.keyboard.press("Home");
  for (const _ of "// ") await page.keyboard.press("Delete");
  await expect(bench.question("Can it get stuck?")).toContainText(/no findings.*proved/);
});

test("a search that met a bound can go further", async ({ bench }) => {
  await bench.open("lamp.sysml", lamp(40_000, 40_001));
  await bench.select("few");
  const few = bench.question("few");
  await expect(few).toContainText(/holds.*bounded/);
  await bench.button("Search further").click();
  await expect(few).toContainText(/holds.*proved/);
  await expect(bench.button("Search further")).toBeHidden();
});

test("the user's own question is answered, kept up to date and removed", async ({ bench }) => {
  await bench.open("lamp.sysml", lamp(3, 9));
  await bench.ask("holds", { Subject: "Lamp::Switch", Property: "presses < 3" });
  const own = bench.question("presses < 3");
  await expect(own).toContainText("violated");
  await expect(own).toHaveAttribute("aria-current", "true");
  await bench.write(lamp(2, 9));
  await expect(own).toContainText("holds");
  await bench.button("Remove this question").click();
  await expect(own).toBeHidden();
});

test("a question takes events and inputs", async ({ bench }) => {
  await bench.open("lamp.sysml", lamp(9, 99));
  await bench.ask("run", { Subject: "Lamp::Switch", Events: "Press, Press, Press", Inputs: "presses = 5" });
  await expect(bench.section("Final values")).toContainText(/presses7.*lit/);
});

for (const [title, question, verdict] of [
  ["Lost update", "SellTwo", "3 outcomes"],
  ["Satellite modes", "noImagingInEclipse", "violated"],
  ["Command link", "atMostOnce", "violated"],
  ["Drone budget", "massLimit", "holds"],
  ["Drone budget", "longEnough", "violated"],
]) {
  test(`the example ${title} loads cleanly, and ${question} gives: ${verdict}`, async ({ bench }) => {
    await bench.openExample(title);
    await expect(bench.questions.filter({ hasText: question }).first()).toContainText(verdict);
    await expect(bench.problems).toBeHidden();
  });
}

test("independent branches are searched in one order, unless the form asks for every order", async ({ bench, page }) => {
  const { text, subject } = family("independent 10 10");
  await bench.open("independent.sysml", text);
  await bench.ask("holds", { Subject: subject, Property: "v1 <= 10" });
  await expect(bench.answer).toContainText(/holds \(proved.*with partial-order reduction/);

  const form = await QuestionForm.open(page, { Question: "holds", Subject: subject, Property: "v1 < 11" });
  await form.form.getByText(/^Environment and/).click();
  await form.form.getByRole("checkbox", { name: "Search every order of independent moves" }).check();
  await form.askAndClose();
  await expect(bench.answer).toContainText(/holds \(bounded to depth.*no reduction/);
});
