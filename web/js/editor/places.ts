// From the lines and columns of a report to CodeMirror's offsets, and back.

import type { ChangeSpec, Text } from "@codemirror/state";

/** Lines and columns count from 1, and columns count characters. */
export interface Place {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Edit {
  location: Place;
  text: string;
}

/** The text may have changed since the position was found, so it is held within the document. */
export function offset(doc: Text, lineNumber: number, column: number): number {
  if (lineNumber > doc.lines) return doc.length;
  const line = doc.line(Math.max(lineNumber, 1));
  let units = 0;
  for (let passed = 1; passed < column && units < line.length; passed++) {
    units += (line.text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return line.from + units;
}

export function offsets(doc: Text, place: Place): { from: number; to: number } {
  const from = offset(doc, place.line, place.column);
  return { from, to: Math.max(from, offset(doc, place.end_line, place.end_column)) };
}

export function position(doc: Text, at: number): { line: number; column: number } {
  const line = doc.lineAt(at);
  return { line: line.number, column: Array.from(doc.sliceString(line.from, at)).length + 1 };
}

export function change(doc: Text, { location, text }: Edit): ChangeSpec {
  return { ...offsets(doc, location), insert: text };
}
