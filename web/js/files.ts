// Files, folders and archives from the user's disk. Its other half is web/src/state/files.rs.

import { importLate } from "./late-modules.ts";
import type * as Zip from "./zip.ts";

/** A folder or an archive. Nothing in it is read until it is asked for. */
export interface Folder {
  name: string;
  entries: { path: string; size: number }[];
  read(position: number): Promise<ArrayBuffer>;
}

/** Keeps a home folder that is dropped by mistake from being walked for minutes. */
const MOST_ENTRIES = 20_000;

function folder(name: string, files: { path: string; file: File }[]): Folder {
  const entries = files.map(({ path, file }) => ({ path, size: file.size }));
  return { name, entries, read: (position) => files[position].file.arrayBuffer() };
}

async function* children(directory: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = directory.createReader();
  for (;;) {
    // oxlint-disable-next-line no-await-in-loop -- a reader gives one batch at a time
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch;
  }
}

async function walk(root: FileSystemDirectoryEntry): Promise<Folder> {
  const [directories, files] = [[root], [] as FileSystemFileEntry[]];
  for (const directory of directories) {
    // oxlint-disable-next-line no-await-in-loop -- each folder adds to the list
    for await (const entry of children(directory)) {
      if (entry.name.startsWith(".")) continue;
      if (entry.isDirectory) directories.push(entry as FileSystemDirectoryEntry);
      else files.push(entry as FileSystemFileEntry);
      if (directories.length + files.length > MOST_ENTRIES) {
        throw new Error(`\`${root.name}\` holds more than ${MOST_ENTRIES} files and folders: drop the one with the model`);
      }
    }
  }
  const opened = files.map(async (entry) => ({
    path: entry.fullPath.slice(root.fullPath.length),
    file: await new Promise<File>((resolve, reject) => entry.file(resolve, reject)),
  }));
  return folder(root.name, await Promise.all(opened));
}

/** It must be called during the event, after which a drop's items are gone. */
export function dropped({ items }: DataTransfer): Promise<(File | Folder)[]> {
  const found = Array.from(items).flatMap<File | Promise<Folder>>((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? walk(entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
  return Promise.all(found);
}

export function picked(input: HTMLInputElement): Promise<(File | Folder)[]> {
  const files = Array.from(input.files ?? []);
  // Otherwise picking the same file again would be no change.
  input.value = "";
  const [root] = files[0]?.webkitRelativePath.split("/") ?? [];
  const inside = files.map((file) => ({ path: file.webkitRelativePath.slice(root.length), file }));
  return Promise.resolve(root ? [folder(root, inside)] : files);
}

export async function unzip(file: File): Promise<Folder> {
  return (await importLate<typeof Zip>("zip.js")).unzip(file);
}

export async function zip(files: { name: string; text: string }[]): Promise<Blob> {
  return (await importLate<typeof Zip>("zip.js")).zip(files);
}
