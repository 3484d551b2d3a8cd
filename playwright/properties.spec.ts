import { inspect } from "./inspection.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

/** It may idle and work for ever, or fail for good. Nothing leads to `spare`. */
const PUMP = `package Plant {
    item def Start; item def Stop; item def Fault;
    state def Pump {
        entry; then idle;
        state idle;
        state working;
        state broken;
        state spare;
        transition first idle accept Start then working;
        transition first working accept Stop then idle;
        transition first working accept Fault then broken;
    }
}
`;

async function build(bench: Workbench, fields: Record<string, string>): Promise<QuestionForm> {
  const form = await QuestionForm.open(bench.page, { Subject: "Plant::Pump" });
  await form.press("Build it…");
  await form.enter(fields);
  return form;
}

async function ask(bench: Workbench, fields: Record<string, string>): Promise<void> {
  await (await build(bench, fields)).askAndClose();
}

test.beforeEach(({ bench }) => bench.open("pump.sysml", PUMP));

test("the builder says a property in English, asks it, and writes it into the model", async ({ bench, page }) => {
  const form = await build(bench, { Pattern: "precedence", Scope: "after", What: "state broken" });
  await form.press("Ask");
  await expect(form.fault).toContainText("Pick a condition");
  await form.enter({ "Only after": "trigger Start", From: "state idle" });
  const sentence = "Once idle is active, broken is active only when or after Start is accepted.";
  await expect(form.form.getByRole("status", { name: "The property in English" })).toHaveText(sentence);
  await form.press("Ask");
  await expect(bench.questions.last()).toContainText(/holds.*Once idle is active.*proved/);
  await inspect(page, "builder");

  await bench.button("Remove this question").click();
  await form.press("Write into the model");
  await expect(bench.editor).toContainText('pattern = "precedence";');
  await expect(bench.question("Once idle is active")).toContainText(/holds.*proved/);
  await expect(bench.problems).toBeHidden();
});

test("a potential violation stands beside a run that avoids it, and a guaranteed one alone", async ({ bench, page }) => {
  await ask(bench, { Pattern: "absence", What: "state broken" });
  await expect(bench.answer).toContainText(/Modality\s*potential.*rests at the start never does/);
  const runs = bench.section("Witness").locator(".run");
  await expect(runs).toHaveCount(0);

  // Now it starts by itself.
  await bench.write(PUMP.replace(" accept Start", ""));
  await expect(runs.getByRole("heading")).toHaveText(["This run violates it", "This run never does"]);
  await expect(runs.first()).toContainText("in broken");
  await expect(runs.last()).toContainText("Back to step");
  await expect(runs.last()).not.toContainText("broken");
  await bench.section("State diagram").getByRole("img").waitFor();
  await inspect(page, "modality");

  await ask(bench, { Pattern: "absence", What: "state idle" });
  await expect(bench.answer).toContainText(/Modality\s*guaranteed/);
  await expect(runs).toHaveCount(0);
});

test("a lasso has its cycle marked, and one click assumes the fairness that excludes it", async ({ bench, page }) => {
  // With no signals to wait for, it cannot rest.
  await bench.write(PUMP.replaceAll(/ accept \w+/g, ""));
  await bench.settled();
  await ask(bench, { Pattern: "existence", What: "state broken" });
  await expect(bench.section("Witness").locator(".cycle .step")).toHaveCount(2);
  await expect(bench.section("Witness")).toContainText("Back to step");
  await expect(bench.section("State diagram").getByRole("img").locator(".transition.cycle")).toHaveCount(2);
  await inspect(page, "lasso");

  const suggestion = bench.section("Is this run fair?").getByRole("listitem").filter({ hasText: "property holds" }).first();
  await suggestion.getByRole("button", { name: "Assume it" }).click();
  await expect(bench.questions.last()).toContainText(/holds.*strong fairness.*proved/);
  await expect(bench.headline).toContainText(/strong(ly)? fair/);
  await inspect(page, "fairness");

  await bench.question("violated").click();
  await suggestion.getByRole("button", { name: "Write it into the model" }).click();
  await expect(bench.editor).toContainText("FairnessAssumption");
  await expect(bench.headline).toContainText(/strong(ly)? fair/);
});

test("cover, recovery and a scope that never opens each have their view", async ({ bench, page }) => {
  await ask(bench, { Pattern: "cover", What: "state broken" });
  await expect(bench.questions.last()).toContainText(/^covered.*witnessed/);
  await expect(bench.section("Witness").locator(".step")).toHaveCount(3);
  await ask(bench, { Pattern: "cover", What: "state spare" });
  await expect(bench.questions.last()).toContainText(/^uncovered.*proved/);

  await ask(bench, { Pattern: "recovery", "Back to": "state idle" });
  await expect(bench.section("No way back")).toContainText(/1 configuration.*broken/);
  await bench.section("State diagram").getByRole("img").waitFor();
  await inspect(page, "recovery");

  await ask(bench, { Pattern: "absence", Scope: "after", What: "state broken", From: "state spare" });
  await expect(bench.questions.last()).toContainText(/^vacuous/);
  await expect(bench.answer).toContainText("neither passes nor fails");
  await inspect(page, "vacuous");
});

test("the builder offers the steps of an action too", async ({ bench, page }) => {
  await bench.openExample("Lost update");
  const form = await QuestionForm.open(page, { Subject: "TicketOffice::SellTwo" });
  await form.press("Build it…");
  await form.field("What").getByRole("option", { name: "node writeA" }).waitFor({ state: "attached" });
  await form.enter({ Pattern: "cover", What: "node writeA" });
  await form.askAndClose();
  await expect(bench.questions.last()).toContainText(/^covered/);
  await bench.button(/^Draw every configuration/).click();
  await bench.section("Configuration graph").getByRole("img").locator(".way-in").first().waitFor();
  await bench.section("Configuration graph").scrollIntoViewIfNeeded();
  await inspect(page, "action-graph");
});
