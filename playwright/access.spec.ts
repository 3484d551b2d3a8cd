import { seriousViolations } from "./axe.ts";
import { expect, test } from "./workbench.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ bench, page }) => {
    await page.emulateMedia({ colorScheme });
    await bench.section("State diagram").getByRole("img").waitFor();
    await bench.button("Ask your own…").click();
    await bench.share();
    expect(await seriousViolations(page)).toEqual([]);

    await bench.select("Can it get stuck?");
    await page.getByText("Examples").click();
    expect(await seriousViolations(page)).toEqual([]);

    await page.getByRole("button", { name: "Lost update" }).click();
    await bench.drop("broken.sysml", Buffer.from([0xff]));
    await bench.button("New file").click();
    await bench.write("part p : Missing;");
    await bench.problems.waitFor();
    await bench.settled();
    await bench.section("Outcomes").getByRole("button").first().click();
    expect(await seriousViolations(page)).toEqual([]);
  });
}

test("the keyboard leads out of the editor, to a question and its answer", async ({ bench, page }) => {
  await bench.editor.focus();
  await page.keyboard.press("Tab");
  await expect(bench.button("Console")).toBeFocused();
  const reach = bench.question("Can it get stuck?");
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(reach).toBeFocused({ timeout: 200 });
  }).toPass();
  await page.keyboard.press("Enter");
  await expect(bench.section("Findings")).toContainText("trap");
  await expect(reach).toBeFocused();
});

test("a phone's screen needs no sideways scrolling", async ({ bench, page }) => {
  await page.setViewportSize({ width: 380, height: 740 });
  await bench.section("State diagram").getByRole("img").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(380);
});

test("the page links to the notices of what it distributes", async ({ page }) => {
  const address = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const notices = await (await page.request.get(new URL(address ?? "", page.url()).href)).text();
  for (const part of ["sysmlv2-stdlib 0.", "Eclipse Public License - v 2.0", "elkjs 0.", "leptos 0.", "@codemirror/view 6."]) {
    expect(notices).toContain(part);
  }
});
