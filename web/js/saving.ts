// Files that the page makes, handed to the browser to save.

/** The browser reads the address after the click has returned. */
const ADDRESS_LIFE_MS = 60_000;

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
}
