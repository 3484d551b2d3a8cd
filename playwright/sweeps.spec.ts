import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";
import type { Workbench } from "./workbench.ts";

const cart = (limit: number) => `package Shop {
    private import ScalarValues::*;
    part def Cart {
        attribute load : Real default 1;
        attribute speed : Real default 4;
        attribute label : String default "plain";
        attribute ease : Real = 60 / (load - 2);
        attribute effort : Real = load * speed;
        assert constraint light { effort <= ${limit} }
    }
}
`;

async function sweep(bench: Workbench, ranges: Record<string, string>, fields: Record<string, string> = {}): Promise<void> {
  const form = await QuestionForm.open(bench.page, { Question: "sweep", Subject: "Shop::Cart", ...fields });
  for (const [index, [name, values]] of Object.entries(ranges).entries()) {
    if (index > 0) await form.press("Add a range");
    await form.enter({ [`Input ${index + 1}`]: name, [`Range ${index + 1}`]: values });
  }
  await form.askAndClose();
  await bench.section("Table").waitFor();
}

const column = (bench: Workbench, number: number) => bench.section("Table").locator(`tbody td:nth-child(${number})`);

test("a sweep of one input is a line and a table, in which a failing row is a row", async ({ bench, page }) => {
  await bench.open("cart.sysml", cart(20));
  await sweep(bench, { load: "1..8:1" });
  // 2 divides by zero, and 6, 7 and 8 need an effort above 20.
  await expect(bench.questions.last()).toContainText("4 failing");
  const statuses = [/^ok/, /^failed: .*zero/, /^ok/, /^ok/, /^ok/, /^violated/, /^violated/, /^violated/];
  await expect(bench.section("Table").locator("td.status")).toHaveText(statuses);

  const plot = bench.section("Plot").getByRole("img", { name: "effort over load" });
  const [frame, box] = [bench.section("Plot").locator(".plot-frame"), await plot.boundingBox()];
  await frame.click({ position: { x: (box?.width ?? 0) * 0.92, y: 100 } });
  await expect(bench.section("Plot").locator(".reading")).toHaveText("load = 8 · effort = 32 · violated");
  await expect(bench.section("Table").locator(".picked td").first()).toHaveText("8");
  // Two stretches fail: the second slot of eight, and the last three.
  await expect(plot.locator(".regions .failing")).toHaveAttribute("d", /^M146.5 [^M]*H217.0[^M]*M428.5 [^M]*H640.0[^M]*$/);
  await inspect(page, "sweep-line");

  await bench.section("Table").getByRole("button", { name: "ease" }).click();
  await expect(column(bench, 1).first()).toHaveText("1");
  await expect(column(bench, 1).nth(1)).toHaveText("8");
  await bench.write(cart(30));
  await expect(bench.questions.last()).toContainText("2 failing");
  await expect(bench.section("Table").getByRole("columnheader", { name: "ease" })).toHaveAttribute("aria-sort", "ascending");
});

test("a grid of 100,000 rows is a heat map, and a table of a few rows that scrolls and sorts", async ({ bench, page }) => {
  await bench.open("cart.sysml", cart(50_000));
  await sweep(bench, { load: "3..402:1", speed: "1..250:1" }, { Features: "effort" });
  const table = bench.section("Table");
  await expect(bench.section("Plot").getByRole("img", { name: "effort over load and speed" })).toBeVisible();
  await expect(bench.section("Plot").locator(".legend")).toContainText(/fails.*some rows fail/);
  await expect(table.getByRole("table")).toHaveAttribute("aria-rowcount", "100001");
  await expect(table.locator("tbody tr")).toHaveCount(12);
  await inspect(page, "sweep-map");

  await table.getByRole("group", { name: "Rows" }).press("End");
  await expect(table).toContainText("99,989 to 100,000 of 100,000 rows");
  await expect(table.locator("tbody tr").last().getByRole("cell")).toHaveText(["402", "250", "100500", "false", "violated"]);

  let failing = 0;
  for (let load = 3; load <= 402; load++) failing += Math.max(250 - Math.floor(50_000 / load), 0);
  await table.getByRole("checkbox", { name: "Only failing rows" }).check();
  await expect(table).toContainText(`1 to 12 of ${failing.toLocaleString("en")} rows`);
  for (const _ of ["upwards", "downwards"]) await table.getByRole("button", { name: "effort" }).click();
  await expect(column(bench, 3).first()).toHaveText("100500");
  await expect(column(bench, 3).nth(1)).toHaveText("100250");
  const { text } = await saved(table.getByRole("button", { name: "Save CSV" }));
  expect(text.trimEnd().split("\n")).toHaveLength(failing + 1);
});

test("text stays text in the table, the plot and their files", async ({ bench }) => {
  await bench.open("cart.sysml", cart(20));
  await sweep(bench, { label: '"=1+1", "<i>a</i>"', load: "3, 9" }, { Features: "effort" });
  await expect(column(bench, 1).last()).toContainText("<i>a</i>");
  const table = await saved(bench.button("Save CSV"));
  expect(table.name).toBe("Cart.csv");
  expect(table.text).toContain("=1+1");
  expect(table.text).not.toMatch(/(^|,)"?=/m);
  const plot = await saved(bench.button("Save SVG"));
  expect(plot.text).toContain("&lt;i&gt;a&lt;/i&gt;");
  expect(plot.text).toContain('fill="url(#hatch-failing)"');
});

test("samples follow their seed, and a third input can be held", async ({ bench, page }) => {
  await bench.open("cart.sysml", cart(20));
  const ranges = { load: "3..9", label: '"a", "b"', speed: "1, 8" };
  const draw = async (seed: string) => {
    await sweep(bench, ranges, { Samples: "300", "Sample seed": seed });
    await expect(bench.answer).toContainText(`300 samples, seed ${seed}`);
    return column(bench, 1).allTextContents();
  };
  expect(await draw("1")).not.toEqual(await draw("2"));
  const plot = bench.section("Plot");
  await expect(plot.locator(".legend")).toContainText("some rows fail");
  await inspect(page, "sweep-samples");
  await plot.getByRole("combobox", { name: "Hold speed" }).selectOption("speed = 1");
  await expect(plot.locator(".legend")).not.toContainText("fail");
  await plot.getByRole("combobox", { name: "Up" }).selectOption("nothing");
  await expect(plot.getByRole("img", { name: "effort over load", exact: true })).toBeVisible();
});
