import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { lamp } from "./models.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";

/** Whichever branch runs last decides `x`. */
const RACE = `package Race {
    private import ScalarValues::*;
    action def Both {
        attribute x : Integer := 0;
        attribute y : Integer := 0;
        attribute steady : Integer := 0;
        first start then ready;
        action ready { assign steady := 7; }
        then fork split;
        first split then one;
        first split then two;
        action one { assign x := 1; then assign y := 10; }
        action two { assign x := 2; then assign y := 20; }
        first one then gather;
        first two then gather;
        join gather;
        first gather then done;
    }
}
`;

test("a run follows its schedule, and says when another would end otherwise", async ({ bench, page }) => {
  await bench.open("race.sysml", RACE);
  const form = await QuestionForm.open(page, { Question: "run", Subject: "Race::Both" });
  for (const [Schedule, x] of [["reverse", 1], ["declared", 2]] as const) {
    await form.enter({ Schedule });
    await form.press("Ask");
    await expect(bench.section("Final values")).toContainText(`x${x}`);
  }
  await form.enter({ Schedule: "seed", Seed: "7" });
  await form.press("Ask");
  await expect(bench.answer).toContainText("schedule seed:7");
  await form.press("Close");

  await bench.select("schedule declared");
  await expect(bench.section("Findings")).toContainText("depends on a choice");
  await bench.button("Compare the two runs").click();
  const runs = bench.section("Two runs that differ").locator(".run");
  await expect(runs.getByRole("heading")).toHaveText([/x = [12]$/, /x = [12]$/]);
  expect(new Set(await runs.getByRole("heading").allTextContents()).size).toBe(2);
  const [left, right] = await Promise.all([0, 1].map((side) => runs.nth(side).boundingBox()));
  expect(left?.y).toBe(right?.y);
  await inspect(page, "sensitive");
  await bench.button(/^y /).click();
  await expect(runs.getByRole("heading")).toHaveText([/y = [12]0$/, /y = [12]0$/]);

  await bench.ask("sensitive", { Subject: "Race::Both", Features: "steady" });
  await expect(bench.headline).toContainText("no say in steady");
});

test("a saved witness replays, and shows where an edited model parts from it", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(3, 3));
  const file = await saved(bench.button("Save the run"));
  expect(file.name).toBe("Switch.witness.json");

  const form = await QuestionForm.open(page, { Question: "run", Subject: "", Schedule: "replay" });
  const pick = (text: string) =>
    form.form.getByLabel("Witness", { exact: true }).setInputFiles({ name: file.name, mimeType: "application/json", buffer: Buffer.from(text) });
  await pick("{}");
  await expect(form.form.getByRole("status")).toContainText("no witness file");
  await pick(file.text);
  await expect(form.form.getByRole("status")).toContainText("5 steps of Lamp::Switch");
  await form.askAndClose();
  const replay = bench.section("Replay");
  await expect(replay.locator("tbody tr")).toHaveCount(2);
  await bench.button("Earlier steps").click();
  await expect(replay.locator("tbody tr")).toHaveCount(6);
  await expect(replay.locator(".flag")).toHaveCount(0);
  await expect(bench.questions.last()).toContainText(/violated.*Does the saved run replay/);

  // The third press that lights the lamp is step 5.
  await bench.write(lamp(2, 3));
  await expect(bench.headline).toContainText("diverges at step 5");
  await expect(replay.locator(".flagged")).toHaveText([/^5 .*stops here.*Not made$/]);
  await inspect(page, "replay");

  await bench.write(lamp(9, 9).replace(":= 0", ":= 1"));
  await expect(replay.locator(".flagged").first()).toContainText(/^0 .*differs.*presses = 0.*presses = 1/);
});

test("a long witness is listed in full before it is kept", async ({ bench }) => {
  await bench.open("lamp.sysml", lamp(300, 300));
  await expect(bench.section("Witness")).toContainText("not listed");
  await bench.button("List every step, to step through the run or save it").click();
  await bench.button(/^Show more/).click();
  // 300 presses light it and 299 put it out, after the start.
  await expect(bench.section("Witness").locator(".step")).toHaveCount(600);
  await bench.button("Keep replaying it").click();
  await expect(bench.questions.last()).toContainText(/violated.*Does the saved run replay/);
});
