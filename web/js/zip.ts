// Zip files, by zip.js and the browser's own deflate. It is fetched on first need.

import { BlobReader, BlobWriter, TextReader, ZipReader, ZipWriter, configure } from "@zip.js/zip.js/lib/zip-core-custom.js";

import type { Folder } from "./files.ts";

configure({ useWebWorkers: false });

/** zip.js ends an entry that inflates past its stated size, so the sizes can be relied on. */
export async function unzip(file: File): Promise<Folder> {
  const files = (await new ZipReader(new BlobReader(file)).getEntries()).filter((entry) => !entry.directory);
  return {
    name: file.name,
    entries: files.map(({ filename, uncompressedSize }) => ({ path: filename, size: uncompressedSize })),
    read: (position) => files[position].arrayBuffer({ checkSignature: true }),
  };
}

export async function zip(files: { name: string; text: string }[]): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  await Promise.all(files.map(({ name, text }) => writer.add(name, new TextReader(text))));
  return writer.close();
}
