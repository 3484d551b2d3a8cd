// Completion, descriptions, go to definition and search. They are fetched once the user turns to the text.

import { autocompletion, insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { search, searchKeymap } from "@codemirror/search";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, closeHoverTooltips, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { Tooltip } from "@codemirror/view";

import { element } from "./elements.ts";
import { change, offset, offsets, position } from "./places.ts";
import type { Edit, Place } from "./places.ts";

/** The replies of `core/report/src/editing.rs`, by the name of the need. */
export interface Replies {
  description: Description | null;
  completions: { from: number; is_partial: boolean; options: Offer[] };
}

interface Description {
  location: Place;
  signature: string;
  owner: string | null;
  facts: [string, string][];
  doc: string | null;
  definition: Place | null;
}

interface Offer {
  text: string;
  detail: string;
  is_own: boolean;
  import: Edit | null;
}

export interface Services {
  /** About a position in the file that is shown. There is no reply if the text changes first. */
  lookUp<Need extends keyof Replies>(need: Need, at: { line: number; column: number }): Promise<Replies[Need] | undefined>;
  jump(place: Place): void;
}

const WORD = /^[\p{L}\p{N}_]*$/u;

function completion(doc: Text, { text, detail, is_own, import: needed }: Offer): Completion {
  const label = text.replace(/^'(.*)'$/, "$1");
  const added = needed && change(doc, needed);
  return {
    label,
    displayLabel: text === label ? undefined : text,
    detail,
    boost: is_own ? 1 : 0,
    apply(view, picked, from, to) {
      const inserted = insertCompletionText(view.state, text, from, to);
      // The import lies before the word, so what was typed since has not moved its place.
      view.dispatch({ ...inserted, annotations: pickedCompletion.of(picked) }, { changes: added ?? [] });
    },
  };
}

async function complete(services: Services, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/([\p{L}\p{N}_.]|::)$/u)) return null;
  const { doc } = context.state;
  const cursor = position(doc, context.pos);
  context.addEventListener("abort", () => {}, { onDocChange: true });
  const found = await services.lookUp("completions", cursor);
  if (!found) return null;
  const from = offset(doc, cursor.line, found.from);
  const typed = doc.sliceString(from, context.pos);
  return {
    from,
    options: found.options.map((offer) => completion(doc, offer)),
    validFor: (word) => !found.is_partial && word.startsWith(typed) && WORD.test(word),
  };
}

function card(services: Services, { signature, owner, facts, doc, definition }: Description): HTMLElement {
  const rows = facts.flatMap(([label, text]) => [element("dt", "quiet", label), element("dd", "", element("code", "", text))]);
  const home = element("p", "quiet home", element("span", "", owner ? `In ${owner}` : ""));
  if (definition) {
    const link = element("button", "source-link", `${definition.file}:${definition.line}`);
    link.title = "Go to the definition (F12)";
    link.addEventListener("click", () => services.jump(definition));
    home.append(link);
  } else {
    home.append(element("span", "", "Standard library"));
  }
  const parts = [rows.length > 0 && element("dl", "", ...rows), doc && element("p", "doc", doc.trim())];
  return element("div", "description", element("code", "signature", signature), ...parts.filter((it) => !!it), home);
}

function tooltip(services: Services, doc: Text, found: Description): Tooltip {
  const { from, to } = offsets(doc, found.location);
  return { pos: from, end: to, above: true, create: () => ({ dom: card(services, found) }) };
}

const pin = StateEffect.define<Tooltip | null>();

/** A description that was asked for, which stays wherever the pointer goes. */
const pinned = StateField.define<Tooltip | null>({
  create: () => null,
  update(old, { effects, docChanged, selection }) {
    const set = effects.findLast((it) => it.is(pin));
    return set ? set.value : docChanged || selection ? null : old;
  },
  provide: (field) => showTooltip.from(field),
});

async function hover(services: Services, { state }: EditorView, at: number): Promise<Tooltip | null> {
  const found = await services.lookUp("description", position(state.doc, at));
  return found ? tooltip(services, state.doc, found) : null;
}

/** The library has no file to go to, so its elements are only ever described. */
async function inspect(services: Services, view: EditorView, at: number, wish: "describe" | "go"): Promise<void> {
  const found = await services.lookUp("description", position(view.state.doc, at));
  if (!found) return;
  if (wish === "go" && found.definition) return services.jump(found.definition);
  const spoken = EditorView.announce.of([found.signature, ...found.facts.flat(), found.doc].join(". "));
  view.dispatch({ effects: [closeHoverTooltips, pin.of(tooltip(services, view.state.doc, found)), spoken] });
}

function atCursor(key: string, act: (view: EditorView, at: number) => unknown) {
  return { key, run: (view: EditorView) => (act(view, view.state.selection.main.head), true) };
}

export function assistance(services: Services): Extension {
  return [
    search({ top: true }),
    keymap.of(searchKeymap),
    autocompletion({ override: [(context) => complete(services, context)], icons: false }),
    hoverTooltip((view, at) => (view.state.field(pinned) ? null : hover(services, view, at)), { hideOnChange: true }),
    pinned,
    Prec.high(
      keymap.of([
        atCursor("F12", (view, at) => inspect(services, view, at, "go")),
        atCursor("Mod-i", (view, at) => inspect(services, view, at, "describe")),
        { key: "Escape", run: (view) => (view.dispatch({ effects: [closeHoverTooltips, pin.of(null)] }), false) },
      ]),
    ),
    EditorView.domEventHandlers({
      click(event, view) {
        const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (at !== null) inspect(services, view, at, "go");
      },
      blur({ relatedTarget }, view) {
        if (!view.dom.contains(relatedTarget as Node | null)) view.dispatch({ effects: pin.of(null) });
      },
    }),
  ];
}
