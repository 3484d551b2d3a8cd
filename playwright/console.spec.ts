import { AxeBuilder } from "@axe-core/playwright";

import { type } from "./console.ts";
import { SLOW, lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";

test("the console evaluates expressions against the model, and lists none of them", async ({ bench }) => {
  await bench.open("cart.sysml", "package Cart { attribute wheels = 4; part def P { assert constraint { wheels > 2 } } }");
  await expect(await type(bench, "1/3 + 1/6")).toHaveText("0.5");
  await expect(await type(bench, "Cart::wheels * 2")).toHaveText("8");
  await expect(await type(bench, "Cart::weels")).toContainText("did you mean `wheels`");
  await expect(await type(bench, '"<b>" + "old"')).toHaveText('"<b>old"');
  await expect(bench.questions).toHaveCount(1);
});

test("a question is answered in the console, and its evidence is shown beside it", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(3, 4));
  await expect(await type(bench, "holds Lamp::Switch --property 'presses < 2'")).toContainText("violated (witnessed");
  await expect(bench.section("Witness")).toContainText("Press");
  await bench.select("few");
  await bench.button("Show").click();
  await expect(bench.headline).toContainText("presses < 2");
  await expect(await type(bench, "holds --enigne all")).toContainText("--engine");
  const { violations } = await new AxeBuilder({ page }).include(".console").analyze();
  expect(violations).toEqual([]);
});

test("the console sets the engine and the jobs, and recalls earlier lines", async ({ bench, page }) => {
  await bench.open("lamp.sysml", lamp(3, 4));
  await expect(await type(bench, "%engines")).toContainText(/check: .*at best: proved.*status: ready/s);
  await expect(await type(bench, "%engine explore")).toHaveText("engine: explore");
  await type(bench, "holds Lamp::Switch");
  await expect(bench.section("Engine plan").getByRole("listitem")).toHaveText([/^explore/]);
  await expect(await type(bench, "%jobs 3")).toHaveText("jobs: 3");
  await expect(await type(bench, "%jobs 99")).toContainText("at most 16");
  await expect(page.getByRole("combobox", { name: "Workers" })).toHaveValue("3");

  const prompt = page.getByRole("textbox", { name: "Console line" });
  await prompt.fill("half a thought");
  for (const [key, line] of [["Up", "%jobs 99"], ["Up", "%jobs 3"], ["Down", "%jobs 99"], ["Down", "half a thought"]]) {
    await prompt.press(`Arrow${key}`);
    await expect(prompt).toHaveValue(line);
  }
  await expect(await type(bench, "%clear")).toHaveCount(0);
  await type(bench, "%quit");
  await expect(bench.button("Console")).toBeFocused();
});

test("Stop and an edit each end a question of the console, which says so", async ({ bench }) => {
  // It is slow only past the depth at which checking as you type ends.
  await bench.open("slow.sysml", SLOW.replace("> 100", "> 6000"));
  const line = "holds Slow::Clock --property rising --engine check";
  const reply = await type(bench, line);
  await expect(bench.headline).toContainText("is searching");
  await bench.button("Stop").click();
  await expect(reply).toContainText("the work was stopped");

  await type(bench, line);
  await expect(bench.headline).toContainText("is searching");
  await bench.write(lamp(3, 4));
  await expect(reply).toContainText("dropped before it had an answer");
});
