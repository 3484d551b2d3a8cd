import { saved } from "./downloads.ts";
import { inspect } from "./inspection.ts";
import { QuestionForm } from "./question-form.ts";
import { expect, test } from "./workbench.ts";

/** Three dials of `size` positions turn freely. Only with all at their last can it jam, for good. */
function dials(size: number): string {
  const turns = ["a", "b", "c"].map(
    (dial) => `transition first turning accept Turn_${dial} do assign ${dial} := (${dial} + 1) % ${size} then turning;`,
  );
  return `package Safe {
    private import ScalarValues::*;
    item def Turn_a; item def Turn_b; item def Turn_c; item def Pull;
    state def Dials {
        attribute a : Integer := 0;
        attribute b : Integer := 0;
        attribute c : Integer := 0;
        entry; then turning;
        state turning;
        state jammed;
        state rattling;
        ${turns.join("\n        ")}
        transition first turning accept Pull if a + b + c == ${3 * (size - 1)} then jammed;
        transition first jammed accept Pull then rattling;
        transition first rattling accept Pull then jammed;
    }
}
`;
}

test("a diagram zooms, pans, leads to the source and is saved as it looks", async ({ bench, page }) => {
  await bench.select("Can it get stuck?");
  const diagram = bench.section("State diagram");
  const [frame, drawing] = [diagram.getByRole("group", { name: "Drawing" }), diagram.getByRole("img")];
  await expect(drawing.locator(".state.leaf.trap .name")).toHaveText(["halted", "testing"]);
  await inspect(page, "machine");
  const width = async () => (await drawing.boundingBox())?.width ?? 0;
  const before = await width();
  for (const _ of [1, 2]) await bench.button("Zoom in").click();
  expect(await width()).toBeCloseTo(before * 1.25 ** 2, 0);

  const scrolled = () => frame.evaluate((it) => it.scrollTop);
  await drawing.getByText("boarding").last().hover();
  const [top, box] = [await scrolled(), await drawing.getByText("boarding").last().boundingBox()];
  await page.mouse.down();
  await page.mouse.move((box?.x ?? 0) + (box?.width ?? 0) / 2, (box?.y ?? 0) + (box?.height ?? 0) / 2 + 60, { steps: 3 });
  await page.mouse.up();
  expect(Math.abs((await scrolled()) - (top - 60))).toBeLessThan(3);
  await expect(page.locator(".code-spotlight")).toHaveCount(0);

  await frame.press("0");
  expect(await frame.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  await drawing.getByText("halted").last().click();
  await expect(page.locator(".cm-line:has(.code-spotlight)")).toContainText("state halted");

  const { name, text } = await saved(bench.button("Save SVG"));
  expect(name).toBe("Controller.machine.svg");
  const trapStroke = await page.evaluate((file) => {
    return new DOMParser().parseFromString(file, "image/svg+xml").querySelector(".leaf.trap rect")?.getAttribute("stroke");
  }, text);
  expect(trapStroke).toBe("rgb(176, 36, 24)");
});

test("the configuration graph has its components as clusters, its trap in red and the witness on it", async ({ bench, page }) => {
  await bench.select("Can it get stuck?");
  await bench.button("Configurations").click();
  const graph = bench.section("Configuration graph");
  const drawing = graph.getByRole("img", { name: "6 configurations in 2 components" });
  await expect(drawing.locator(".frame .tag")).toHaveText(["cycle", "trap"]);
  await expect(drawing.locator(".leaf.trap .name")).toHaveText(["halted", "testing"]);
  await expect(drawing.locator(".leaf.trap rect").first()).toHaveCSS("stroke", "rgb(176, 36, 24)");
  await expect(drawing.locator(".transition.way-in text")).toHaveText([/^\(1\)/, /^\(2\)/, /^\(3\)/, /^\(4\)/]);
  await bench.section("Findings").locator(".step").nth(2).click();
  await expect(drawing.locator(".state.active .name")).toHaveText(["boarding"]);
  await inspect(page, "graph");
  await drawing.locator(".transition.way-in text").last().click();
  await expect(page.locator(".cm-line:has(.code-spotlight)")).toContainText("accept Jam then halted");
  await expect(bench.questions).toHaveCount(2);
});

test("a large graph shows its condensation, and opens one component at a time", async ({ bench, page }) => {
  await bench.open("dials.sysml", dials(10));
  await bench.button("Configurations").click();
  const graph = bench.section("Configuration graph");
  const drawing = graph.getByRole("img");
  await expect(drawing.locator(".closed .name")).toHaveText(["1,000 configurations", "2 configurations"]);
  await inspect(page, "condensation");
  await drawing.locator(".closed.trap").click();
  await expect(drawing.locator(".leaf.trap .name")).toHaveText(["jammed", "rattling"]);
  await expect(drawing.locator(".closed .name")).toHaveText(["1,000 configurations"]);

  await graph.getByRole("combobox", { name: "Component" }).selectOption({ index: 1 });
  await expect(graph).toContainText(/cycle of 1,000 configurations, of which \d+ are drawn/);
  await expect(drawing.locator(".continues").first()).toBeAttached();
  await inspect(page, "component");

  await bench.write(dials(11));
  await expect(drawing.locator(".closed .name")).toHaveText(["1,331 configurations", "2 configurations"]);
});

test("a trap is found among a million configurations while the page responds", { tag: "@full" }, async ({ bench, page }) => {
  test.skip(!process.env.ASSAY_FULL, "it is part of the full suite");
  await bench.open("dials.sysml", dials(100));
  await bench.button("Search further").click();
  const running = bench.section("Engine plan").locator(".running");
  await expect(running).toContainText("so far");
  const form = await QuestionForm.open(page, { Property: "a < 100" });
  await form.press("Close");
  // Had the search held up the page, it would have ended before the form could open.
  expect(await running.count()).toBe(1);

  await expect(bench.headline).toContainText("1 trap", { timeout: 150_000 });
  await expect(bench.answer).toContainText(/proved.*1,000,002 states/);
  await expect(bench.button("The way there: 298 steps")).toBeVisible();
  await bench.button("Configurations").click();
  const closed = bench.section("Configuration graph").getByRole("img").locator(".closed .name");
  await expect(closed).toHaveText(["1,000,000 configurations", "2 configurations"], { timeout: 150_000 });
});
