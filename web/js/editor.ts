// CodeMirror behind the few calls that the page makes. Its other half is web/src/view/editor/glue.rs.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  closeHoverTooltips,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

import type * as Assistance from "./editor/assistance.ts";
import type { Replies, Services } from "./editor/assistance.ts";
import { currentLines, facts, spotlight } from "./editor/emphasis.ts";
import { offsets } from "./editor/places.ts";
import type { Edit, Place } from "./editor/places.ts";
import { apply, fixAtCursor, setProblems } from "./editor/problems.ts";
import type { Problem } from "./editor/problems.ts";
import { setVerdicts, verdictGutter } from "./editor/verdicts.ts";
import type { Verdict } from "./editor/verdicts.ts";
import { importLate } from "./late-modules.ts";
import { highlighting } from "./sysml.ts";

/** What the editor tells and asks the page. */
interface Page {
  edited(file: number, text: string): void;
  selected(entry: number): void;
  jumped(place: Place): void;
  lookUp(need: object, onReply: (reply: Partial<Replies> | null) => void): void;
}

export class Editor {
  readonly #view: EditorView;
  readonly #page: Page;
  readonly #extensions: Extension;
  readonly #language = new Compartment();
  readonly #late = new Compartment();
  #assistance: Extension = [];
  /** The files that are not in view, each with its cursor and its undo history. */
  readonly #hidden = new Map<number, EditorState>();
  #shown: { id: number; name: string } | undefined;

  constructor(parent: HTMLElement, page: Page) {
    this.#page = page;
    this.#extensions = [
      verdictGutter(page.selected),
      lintGutter(),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      indentUnit.of("    "),
      indentOnInput(),
      // Tab is left alone, so that it moves the focus as it does everywhere else.
      keymap.of([...defaultKeymap, ...historyKeymap, { key: "Mod-.", run: fixAtCursor }]),
      [spotlight.field, facts.field, currentLines.field],
      this.#language.of([]),
      this.#late.of([]),
      EditorView.contentAttributes.of({ "aria-label": "Model text", tabindex: "0" }),
      // The page opens a dropped file. CodeMirror would also paste it into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && this.#shown) page.edited(this.#shown.id, state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent });
    for (const approach of ["pointerenter", "focusin"]) {
      // Without the network, the text can still be edited.
      parent.addEventListener(approach, () => this.#assist().catch(() => {}));
    }
  }

  /** Brings a file into view. Its text is read only the first time. */
  show(id: number, name: string, text: string): void {
    if (id === this.#shown?.id && name === this.#shown.name) return;
    if (this.#shown) this.#hidden.set(this.#shown.id, this.#view.state);
    this.#shown = { id, name };
    const state = this.#hidden.get(id) ?? EditorState.create({ doc: text, extensions: this.#extensions });
    this.#view.setState(state);
    const scroll = EditorView.scrollIntoView(state.selection.main.head, { y: "center" });
    const parts = [this.#language.reconfigure(highlighting(name)), this.#late.reconfigure(this.#assistance)];
    this.#view.dispatch({ effects: [scroll, ...parts, closeHoverTooltips] });
  }

  setProblems(problems: Problem[]): void {
    setProblems(this.#view, problems);
  }

  setVerdicts(verdicts: Verdict[]): void {
    this.#view.dispatch({ effects: setVerdicts(this.#view.state.doc, verdicts) });
  }

  emphasise(factPlaces: Place[], linePlaces: Place[]): void {
    const { doc } = this.#view.state;
    this.#view.dispatch({ effects: [facts.set(doc, factPlaces), currentLines.set(doc, linePlaces)] });
  }

  reveal(place: Place, focus: boolean): void {
    const { doc } = this.#view.state;
    const { from } = offsets(doc, place);
    this.#view.dispatch({
      selection: { anchor: from },
      effects: [spotlight.set(doc, [place]), EditorView.scrollIntoView(from, { y: "center" }), closeHoverTooltips],
    });
    if (focus) this.#view.focus();
  }

  /** Leaves the cursor after the first edit, where Undo is at hand. */
  apply(edits: Edit[]): void {
    const anchor = offsets(this.#view.state.doc, edits[0].location).from + edits[0].text.trimEnd().length;
    apply(this.#view, edits);
    const at = Math.min(anchor, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { yMargin: 60 }) });
    this.#view.focus();
  }

  async #assist(): Promise<void> {
    const { assistance } = await importLate<typeof Assistance>("assistance.js");
    if (this.#view.dom.dataset.assisted) return;
    const lookUp: Services["lookUp"] = async (need, at) => {
      const { doc } = this.#view.state;
      const asked = { [need]: { file: this.#shown?.name, ...at } };
      const reply = await new Promise<Partial<Replies> | null>((resolve) => this.#page.lookUp(asked, resolve));
      return doc === this.#view.state.doc ? reply?.[need] : undefined;
    };
    this.#assistance = assistance({ lookUp, jump: this.#page.jumped });
    this.#view.dispatch({ effects: this.#late.reconfigure(this.#assistance) });
    this.#view.dom.dataset.assisted = "true";
  }
}
