import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { type Workbench, expect, test } from "./workbench.ts";

function stepperOf({ page }: Workbench) {
  const pane = page.getByRole("region", { name: "Stepper" });
  const part = (name: string) => pane.getByRole("region", { name, exact: true });
  return {
    pane,
    moves: part("Next moves").locator(".move"),
    values: part("Values"),
    run: part("Run").locator(".step"),
    drawings: part("Drawings"),
    position: pane.getByRole("status", { name: "Position" }),
    press: (name: string) => pane.getByRole("button", { name, exact: true }).click(),
    async watch(expression: string) {
      await pane.getByRole("textbox", { name: "Watch an expression" }).fill(expression);
      await page.keyboard.press("Enter");
    },
  };
}

async function openWitness(bench: Workbench, question: string) {
  await bench.select(question);
  await bench.button("Step through it").first().click();
  return stepperOf(bench);
}

test("a witness is stepped through, and left for another run", async ({ bench, page }) => {
  const stepper = await openWitness(bench, "shutWhileMoving");
  await expect(stepper.position).toHaveText("Step 0 of 4");
  await stepper.press("Forward");
  await expect(stepper.values.locator(".changed")).toHaveText([/travelling/, /moving true was false/]);
  await expect(page.locator(".code-current")).toContainText("parked accept Call");
  await expect(stepper.drawings.locator(".state.active").last()).toContainText("travelling");
  await expect(stepper.drawings.locator(".transition.active")).toContainText("Call");

  await stepper.press("End");
  await expect(stepper.values).toContainText("false here");
  await inspect(page, "stepper");
  await page.keyboard.press("ArrowLeft");
  await expect(stepper.moves).toHaveCount(3);
  await stepper.moves.filter({ hasText: "Shut" }).click();
  await expect(stepper.run.last()).toContainText("Shut");
  await expect(stepper.values).toContainText("true here");

  await stepper.press("Start");
  await stepper.press("Play");
  await expect(stepper.position).toHaveText("Step 4 of 4");
  await stepper.press("Random move");
  await expect(stepper.position).toHaveText("Step 5 of 5");
  await stepper.press("Back to the answers");
  await expect(bench.answer).toContainText("violated");
});

test("an action is run by hand, with its tokens on its flow graph", async ({ bench, page }) => {
  await bench.openExample("Lost update");
  await bench.button("Run it by hand").click();
  const stepper = stepperOf(bench);
  await expect(stepper.drawings.locator(".token")).toHaveCount(1);
  await stepper.moves.click();
  await expect(stepper.drawings.locator(".token")).toHaveCount(2);
  await stepper.moves.filter({ hasText: "seenByA :=" }).click();
  await expect(stepper.position).toHaveText("Step 2 of 2");
  await stepper.moves.filter({ hasText: "seenByB :=" }).click();
  await expect(stepper.position).toHaveText("Step 3 of 3");
  await inspect(page, "stepper-flow");
  await stepper.press("Play at random");
  await expect(stepper.pane).toContainText("the run is complete");
  await expect(stepper.values.getByRole("listitem").filter({ hasText: "sold" })).toHaveText(/^sold 1/);
});

test("messages between parts are charted, and the chart is saved", async ({ bench, page }) => {
  await bench.openExample("Command link");
  const stepper = await openWitness(bench, "atMostOnce");
  await expect(stepper.position).toContainText("Step 0");
  await stepper.press("End");
  await stepper.press("Messages");
  await expect(stepper.drawings.locator("svg text", { hasText: "Command" })).toHaveCount(2);
  await inspect(page, "stepper-messages");
  expect((await saved(stepper.drawings.getByRole("button", { name: /SVG/ }))).text).toMatch(/ground.*rover.*Ack/s);
});

test("a link opens at the same step, with the same watches, and markup in one stays text", async ({ bench, visit }) => {
  const stepper = await openWitness(bench, "shutWhileMoving");
  await expect(stepper.position).toHaveText("Step 0 of 4");
  await stepper.watch("moving or doorOpen");
  await stepper.watch('"<img src=x>"');
  await stepper.run.nth(2).click();
  await expect(stepper.position).toHaveText("Step 2 of 4");

  const other = await visit(await bench.share());
  await expect(stepperOf(other).position).toHaveText("Step 2 of 4");
  await expect(stepperOf(other).values).toContainText(/moving or doorOpen true.*<img src=x>/);
  await expect(other.page.locator("img[src=x]")).toHaveCount(0);
  await expect(other.linkClaim).toContainText("Confirmed");
});

test("a run outlasts an edit, as far as the model can follow it", async ({ bench }) => {
  const stepper = await openWitness(bench, "shutWhileMoving");
  await expect(stepper.position).toHaveText("Step 0 of 4");
  await stepper.press("End");
  await expect(stepper.position).toHaveText("Step 4 of 4");
  await bench.editor.getByText("transition first closing accept Call").click();
  await bench.page.keyboard.press("Home");
  await bench.page.keyboard.type("// ");
  await expect(stepper.pane.getByRole("alert")).toContainText("step 4");
  await expect(stepper.position).toHaveText("Step 3 of 3");
});
