// CodeMirror behind the few calls that the page makes.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import type { Extension, Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";

import { sysml } from "./sysml.ts";

/** Lines and columns count from 1, and columns count characters. */
interface Range {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

interface Mark {
  range: Range;
  severity: "error" | "warning" | "info";
  message: string;
}

/** The text may have changed since the position was found, so it is held within the document. */
function offset(doc: Text, lineNumber: number, column: number): number {
  if (lineNumber > doc.lines) return doc.length;
  const line = doc.line(Math.max(lineNumber, 1));
  let units = 0;
  for (let passed = 1; passed < column && units < line.length; passed++) {
    units += (line.text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return line.from + units;
}

function offsets(doc: Text, range: Range): { from: number; to: number } {
  const from = offset(doc, range.line, range.column);
  return { from, to: Math.max(from, offset(doc, range.end_line, range.end_column)) };
}

const spotlight = StateEffect.define<{ from: number; to: number }>();

/** Lights the place that was last revealed, until the text changes. */
const spotlit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, transaction) {
    for (const effect of transaction.effects) {
      if (!effect.is(spotlight)) continue;
      const { from, to } = effect.value;
      return Decoration.set(from < to ? Decoration.mark({ class: "code-spotlight" }).range(from, to) : []);
    }
    return transaction.docChanged ? Decoration.none : lit;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** The files that are not in view, each with its cursor and its undo history. */
  readonly #hidden = new Map<number, EditorState>();
  #shown: number | undefined;

  constructor(parent: HTMLElement, onEdit: (file: number, text: string) => void) {
    this.#extensions = [
      lintGutter(),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      search({ top: true }),
      indentUnit.of("    "),
      // Tab is left alone, so that it moves the focus as it does everywhere else.
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      sysml,
      spotlit,
      EditorView.contentAttributes.of({ "aria-label": "Model text", tabindex: "0" }),
      // The page opens a dropped file. CodeMirror would also paste it into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && this.#shown !== undefined) onEdit(this.#shown, state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /** Brings a file into view. Its text is read only the first time. */
  show(file: number, text: string): void {
    if (file === this.#shown) return;
    if (this.#shown !== undefined) this.#hidden.set(this.#shown, this.#view.state);
    this.#shown = file;
    const state = this.#hidden.get(file) ?? EditorState.create({ doc: text, extensions: this.#extensions });
    this.#view.setState(state);
    this.#view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
  }

  mark(marks: Mark[]): void {
    const { state } = this.#view;
    const diagnostics = marks.map(({ range, severity, message }) => ({ ...offsets(state.doc, range), severity, message }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  reveal(range: Range, focus: boolean): void {
    const place = offsets(this.#view.state.doc, range);
    this.#view.dispatch({
      selection: { anchor: place.from },
      effects: [spotlight.of(place), EditorView.scrollIntoView(place.from, { y: "center" })],
    });
    if (focus) this.#view.focus();
  }
}
