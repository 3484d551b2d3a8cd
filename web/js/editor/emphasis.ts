// Ranges that an answer points at. Each kind lasts until it is set again or the text changes.

import { StateEffect, StateField } from "@codemirror/state";
import type { Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";

import { offsets } from "./places.ts";
import type { Place } from "./places.ts";

function emphasis(decoration: Decoration, covers: "range" | "line") {
  const effect = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, { effects, docChanged }) =>
      effects.findLast((it) => it.is(effect))?.value ?? (docChanged ? Decoration.none : old),
    provide: (it) => EditorView.decorations.from(it),
  });
  const set = (doc: Text, places: Place[]) => {
    const ranges = places.flatMap((place) => {
      const { from, to } = offsets(doc, place);
      if (covers === "line") return decoration.range(doc.lineAt(from).from);
      return from < to ? decoration.range(from, to) : [];
    });
    return effect.of(Decoration.set(ranges, true));
  };
  return { field, set };
}

/** The place that was last revealed. */
export const spotlight = emphasis(Decoration.mark({ class: "code-spotlight" }), "range");
/** What a proof rests on. */
export const facts = emphasis(Decoration.mark({ class: "code-fact" }), "range");
/** Where a run stands. */
export const currentLines = emphasis(Decoration.line({ class: "code-current" }), "line");
