import { lamp } from "./models.ts";
import { expect, test } from "./workbench.ts";

const ACCENTED = lamp(3, 3).replaceAll("few", "'très peu'");
const MARK = "\u{feff}";

for (const [form, bytes] of Object.entries({
  "UTF-8 with a byte order mark": Buffer.from(MARK + ACCENTED),
  "UTF-16 and CRLF": Buffer.from(MARK + ACCENTED.replaceAll("\n", "\r\n"), "utf16le"),
  "big-endian UTF-16": Buffer.from(MARK + ACCENTED, "utf16le").swap16(),
})) {
  test(`a file in ${form} gives the clean file's verdict`, async ({ bench }) => {
    await bench.open("My Lamp.SYSML", bytes);
    await expect(bench.questions.filter({ hasText: "très peu" })).toContainText("violated");
    await expect(bench.problems).toBeHidden();
  });
}

test("a file in a legacy encoding is refused by line and cause", async ({ bench }) => {
  await bench.drop("old.sysml", Buffer.from(ACCENTED, "latin1"));
  await expect(bench.alert).toContainText("Line 6 of old.sysml is not UTF-8");
  await expect(bench.editor).toContainText("package Lift");
});

test("a file past the size limit is refused", async ({ bench, page }) => {
  const buffer = Buffer.alloc(16 * 1024 * 1024 + 1, " ");
  await page.locator("input[type=file]").setInputFiles({ name: "huge.sysml", mimeType: "text/plain", buffer });
  await expect(bench.alert).toContainText("huge.sysml is larger than 16 MiB");
});

test("picked files are one model, and a problem leads to its tab", async ({ bench, page }) => {
  const files = {
    "use.sysml": "package Use { part box : Parts::Box; }",
    "parts.sysml": "package Parts { part def Box; part lid : Missing; }",
  };
  const picked = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.locator("input[type=file]").setInputFiles(picked);
  await expect(bench.problems.getByRole("button")).toHaveText([/Missing.*parts\.sysml:1:/]);
  await expect(bench.editor).toHaveText(files["use.sysml"]);
  await bench.problems.getByRole("button").click();
  await expect(bench.editor).toHaveText(files["parts.sysml"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Missing");
});

test.describe("edited text", () => {
  const MINE = "package Mine;";
  test.beforeEach(({ bench }) => bench.write(MINE));

  test("stays beside a dropped file", async ({ bench }) => {
    await bench.open("lamp.sysml", lamp(3, 4));
    await bench.button("door.sysml edited").click();
    await expect(bench.editor).toHaveText(MINE);
  });

  test("comes back after a file of its name, an example, a link, or closing it", async ({ bench, page }) => {
    const link = await bench.share();
    for (const displace of [
      () => bench.drop("door.sysml", "package Theirs;"),
      () => bench.openExample("Lost update"),
      () => page.goto(link),
      () => bench.button("Close door.sysml").click(),
    ]) {
      await displace();
      await expect(page.getByText("Your edits to door.sysml are set aside")).toBeVisible();
      await bench.button("Bring back").click();
      await expect(bench.button("door.sysml edited")).toHaveAttribute("aria-current", "true");
      await expect(bench.editor).toHaveText(MINE);
    }
  });

  test("makes the browser ask before it leaves the page", async ({ page }) => {
    const isGuarded = await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    expect(isGuarded).toBe(true);
  });
});

test("markup in names stays text", async ({ bench, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = lamp(3, 3).replaceAll(/\b(lit|few|presses)\b/g, `'$1${markup}'`);
  await bench.open(`${markup}.sysml`, `${text} part p : '${markup}';`);
  await bench.select("few<img");
  await expect(bench.section("State diagram").getByRole("img")).toContainText(`lit${markup}`);
  await expect(bench.section("Witness")).toContainText(`presses${markup}`);
  await expect(bench.problems).toContainText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
