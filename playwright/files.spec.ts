import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import type { Page } from "@playwright/test";
import { TextReader, TextWriter, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";

import { saved } from "./downloads.ts";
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
    await expect(bench.question("très peu")).toContainText("violated");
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
  await page.locator("input[name=files]").setInputFiles({ name: "huge.sysml", mimeType: "text/plain", buffer });
  await expect(bench.alert).toContainText("huge.sysml is larger than 16 MiB");
});

test("picked files are one model, and a problem leads to its tab", async ({ bench, page }) => {
  const files = {
    "use.sysml": "package Use { part box : Parts::Box; }",
    "parts.sysml": "package Parts { part def Box; part lid : Missing; }",
  };
  const picked = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await page.locator("input[name=files]").setInputFiles(picked);
  await expect(bench.problems.getByRole("button")).toHaveText([/Missing.*parts\.sysml:1:/]);
  await expect(bench.editor).toHaveText(files["use.sysml"]);
  await bench.problems.getByRole("button").click();
  await expect(bench.editor).toHaveText(files["parts.sysml"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Missing");
});

test("edited text stays beside a dropped file, and can be renamed", async ({ bench, page, browserName }) => {
  await bench.write("package Mine;");
  await bench.open("lamp.sysml", lamp(3, 4));
  for (const name of ["lamp", "mine"]) {
    const tab = bench.button("door.sysml edited");
    await tab.dblclick();
    // Playwright's double click reaches Firefox as two single ones.
    if (browserName === "firefox") await tab.press("F2");
    await page.getByRole("textbox", { name: "File name" }).fill(name);
    await page.keyboard.press("Enter");
  }
  await expect(bench.alert).toContainText("Another file is already named lamp.sysml");
  await expect(bench.button("mine.sysml edited")).toBeFocused();
  await expect(bench.editor).toHaveText("package Mine;");
});

const PROJECT = {
  "lamp.sysml": lamp(3, 3),
  "lib/é parts.sysml": "package Parts { part def Box; }",
};
const CLUTTER = { "README.md": "# Lamp", ".backup/lamp.sysml": "junk", "__MACOSX/._lamp.sysml": "\0" };

async function zipped(files: Record<string, string>): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { dataDescriptor: false, zip64: false });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return Buffer.from(await writer.close());
}

async function unzipped(bytes: Buffer): Promise<Record<string, string>> {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries();
  const read = entries.filter((it) => !it.directory).map(async (it) => [it.filename, await it.getData(new TextWriter())]);
  return Object.fromEntries(await Promise.all(read));
}

async function download(page: Page, command: string): Promise<{ name: string; bytes: Buffer }> {
  await page.locator("summary", { hasText: "Files" }).click();
  const { name, bytes } = await saved(page.getByRole("button", { name: command }));
  return { name, bytes };
}

function writeFolder(folder: string): string {
  for (const [name, text] of Object.entries({ ...PROJECT, ...CLUTTER })) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

const tabs = (page: Page) => page.locator(".tab > :first-child");

test("a picked folder is its model files, and takes the place of other work", async ({ bench, page, browserName }, info) => {
  test.skip(browserName !== "chromium", "Only Chromium can be told to pick a folder");
  await bench.write("package Mine;");
  await page.locator("input[name=folder]").setInputFiles(writeFolder(info.outputPath("project")));
  await expect(tabs(page)).toHaveText(Object.keys(PROJECT));
  await expect(bench.question("few")).toContainText("violated");
  await expect(bench.button("Bring back")).toBeVisible();
});

test("so is a dropped folder", async ({ page, browserName }, info) => {
  test.skip(browserName !== "chromium", "Only Chromium can be told to drop a folder");
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [writeFolder(info.outputPath("project"))], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 900, y: 500, data });
  }
  await expect(tabs(page)).toHaveText(Object.keys(PROJECT));
});

test("a zip opens, and downloads again as a file, a zip and a .kpar that opens", async ({ bench, page }) => {
  const inFolder = Object.entries({ ...PROJECT, ...CLUTTER }).map(([name, text]) => [`lamp-main/${name}`, text]);
  await bench.drop("Lamp.ZIP", await zipped(Object.fromEntries(inFolder)));
  await expect(tabs(page)).toHaveText(Object.keys(PROJECT));

  expect(await download(page, "This file")).toEqual({ name: "lamp.sysml", bytes: Buffer.from(lamp(3, 3)) });
  expect(await unzipped((await download(page, "All files")).bytes)).toEqual(PROJECT);
  const kpar = await download(page, "A project for other tools");
  const { ".project.json": project, ".meta.json": meta, ...models } = await unzipped(kpar.bytes);
  expect([kpar.name, JSON.parse(project).name, models]).toEqual(["lamp.kpar", "lamp", PROJECT]);
  expect(JSON.parse(meta).index).toEqual({ Lamp: "lamp.sysml", Parts: "lib/é parts.sysml" });

  await bench.openExample("Lost update");
  await bench.drop(kpar.name, kpar.bytes);
  await expect(tabs(page)).toHaveText(Object.keys(PROJECT));
});

test("an archive that is damaged, empty or too large says so, and the open text stays", async ({ bench, faults, browserName }) => {
  const sound = await zipped({ "a.sysml": " ".repeat(100_000) });
  /** The same, but for the size that it states. */
  const stating = (size: number) => {
    const bytes = Buffer.from(sound);
    bytes.writeUInt32LE(size, 22);
    bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
    return bytes;
  };
  for (const [name, bytes, message] of [
    ["cut.zip", sound.subarray(0, 60), "cut.zip could not be read as a zip file"],
    ["none.kpar", await zipped(CLUTTER), "none.kpar has no .sysml or .kerml file"],
    ["huge.zip", stating(65 << 20), "huge.zip holds more than 64 MiB of model text"],
    ["false.zip", stating(10), "false.zip/a.sysml could not be read"],
  ] as const) {
    await bench.drop(name, bytes);
    await expect(bench.alert).toContainText(message);
  }
  await expect(bench.editor).toContainText("package Lift");
  // Firefox logs a stream's error even when it is handled.
  if (browserName === "firefox") await expect.poll(() => faults.splice(0)).toEqual([expect.stringContaining("Invalid uncompressed size")]);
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
