import { inspect } from "./inspection.ts";
import { SLOW, lamp } from "./models.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";

test("the form lists the engines, and says what is wrong with a field", async ({ page }) => {
  const form = await QuestionForm.open(page);
  await form.press("The engines");
  await expect(form.form.getByRole("row", { name: /^check / })).toContainText(/holds.*proved\s*ready/);
  await expect(form.form.getByRole("row", { name: /^run / })).toContainText(/observed\s*ready/);
  await inspect(page, "form-engines");
  await form.press("Environment and semantics");
  await inspect(page, "form-environment");

  await form.press("Limits");
  for (const [name, text, fault] of [
    ["States", "1,5", "States takes a whole number"],
    ["Depth", "99999999999", "too large for Depth"],
    ["Deadline, s", "soon", "seconds above 0"],
    ["Inputs", "n", "as name = value"],
  ]) {
    await form.enter({ [name]: text });
    await form.press("Ask");
    await expect(form.fault).toContainText(fault);
    await form.enter({ [name]: "" });
  }
  await form.enter({ Question: "sweep", "Input 1": "load" });
  await form.press("Ask");
  await expect(form.fault).toContainText("Give load a range");
  await inspect(page, "form-limits");
});

test("a warning that only the user's question draws is listed while that question is", async ({ bench, page }) => {
  const cart = "package P { part def Wheel { attribute mass = 1; } part cart { part wheels : Wheel[1..*]; } }";
  await bench.open("cart.sysml", cart);
  await expect(bench.problems.filter({ hasText: "wheels" })).toBeHidden();
  await bench.ask("holds", { Subject: "P::cart", Property: "NumericalFunctions::sum(wheels.mass) < 2" });
  await expect(bench.problems).toContainText("wheels has multiplicity [1..*], and is taken to have 1");
  await inspect(page, "own-warning");

  await bench.write(cart.replace("1..*", "3..*"));
  await expect(bench.problems).toContainText("is taken to have 3");
  await expect(bench.problems).not.toContainText("is taken to have 1");
  await bench.button("Remove this question").click();
  await expect(bench.problems.filter({ hasText: "wheels" })).toBeHidden();
});

test("a question runs under the engine and the limits that it names, and can be copied", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(900, 999));
  const form = await QuestionForm.open(page, { Subject: "Lamp::Switch", Property: "presses < 950", Engine: "check" });
  await form.press("Limits");
  await form.enter({ States: "1,000" });
  await form.askAndClose();
  const plan = bench.section("Engine plan").getByRole("listitem");
  await expect(plan).toHaveText([/^check answered.*states 1,000 \(reached\)/]);

  await QuestionForm.open(page);
  await form.press("Copy the selected question");
  await form.press("Limits");
  await expect(form.field("Property")).toHaveValue("presses < 950");
  await expect(form.field("Engine")).toHaveValue("check");
  await expect(form.field("States")).toHaveValue("1,000");
  await form.enter({ States: "" });
  await form.askAndClose();
  await expect(plan).toHaveText([/^check answered.*holds \(proved\).*states 50,000 /]);
});

test("the plan shows each engine at work, and how far it got when it was stopped", async ({ bench, page }) => {
  await bench.drop("slow.sysml", SLOW);
  await bench.select("rising");
  const step = (engine: string) => bench.section("Engine plan").getByRole("listitem").filter({ hasText: new RegExp(`^${engine} `) });
  await expect(step("check")).toContainText(/running .*\d states.* so far/);
  await expect(step("explore")).toContainText("waiting");
  await expect(step("smt")).toContainText(/refused.*no solver/);
  await inspect(page, "plan-running");
  await bench.button("Stop").click();
  await expect(step("check")).toContainText(/cancelled.*stopped after [\d,]+ states/);
  await expect(step("explore")).toContainText("cancelled");
  await inspect(page, "plan-stopped");
});

test("the engines that were not needed can be asked too", async ({ bench }) => {
  const explore = bench.section("Engine plan").getByRole("listitem").filter({ hasText: /^explore / });
  await expect(explore).toContainText("not needed");
  await bench.button("Ask every engine").click();
  await expect(explore).toContainText(/answered.*Bounds: .*runs 2,000/);
  await expect(bench.headline).toContainText("shutWhileMoving");
});

test("a way out names a field of the form, and not a flag", async ({ bench, page }) => {
  await bench.open("twice.sysml", "action def Twice { in n : ScalarValues::Integer; attribute y := 0; assign y := 2 * n; }");
  await expect(bench.question("Twice")).toContainText("needs input");
  await expect(bench.answer).toContainText("“Ask your own › Inputs”: n=…");
  await expect(bench.answer).not.toContainText("--");
  await inspect(page, "needs-input");

  const form = await QuestionForm.open(page, { Question: "run", Subject: "Twice", Inputs: "n=21" });
  await form.press("Ask");
  await expect(bench.answer).toContainText("y = 42");
  await bench.write("calc def Twice { in n : ScalarValues::Integer; attribute i := n; while i > 0 { assign i := i + 1; } i }");
  await expect(bench.answer).toContainText("raise “Ask your own › Limits › Steps a move”");
  await form.press("Limits");
  await expect(form.field("Steps a move")).toBeVisible();
});
