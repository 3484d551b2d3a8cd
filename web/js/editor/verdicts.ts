// A gutter with the sign of each verdict, on the line of what it is about.

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import type { Extension, Text } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";

import { offset } from "./places.ts";

export interface Verdict {
  line: number;
  /** The page's own drawing of it. */
  sign: Element;
  title: string;
  /** Its position in the list of questions. */
  entry: number;
}

class Marker extends GutterMarker {
  constructor(readonly verdict: Verdict) {
    super();
  }

  override eq({ verdict }: Marker): boolean {
    return verdict.sign === this.verdict.sign && verdict.title === this.verdict.title;
  }

  override toDOM(): Node {
    return Object.assign(this.verdict.sign.cloneNode(true), { title: this.verdict.title });
  }
}

const replace = StateEffect.define<RangeSet<Marker>>();

const markers = StateField.define<RangeSet<Marker>>({
  create: () => RangeSet.empty,
  update: (old, { effects, changes }) => effects.findLast((it) => it.is(replace))?.value ?? old.map(changes),
});

export function setVerdicts(doc: Text, verdicts: Verdict[]): StateEffect<unknown> {
  const ranges = verdicts.map((verdict) => new Marker(verdict).range(offset(doc, verdict.line, 1)));
  return replace.of(RangeSet.of(ranges, true));
}

export function verdictGutter(onSelect: (entry: number) => void): Extension {
  return [
    markers,
    gutter({
      class: "verdict-gutter",
      markers: (view) => view.state.field(markers),
      domEventHandlers: {
        click(view, { from }) {
          view.state.field(markers).between(from, from, (_from, _to, marker) => onSelect(marker.verdict.entry));
          return false;
        },
      },
    }),
  ];
}
