// Diagnostics as underlines, each with its fix.

import { isolateHistory } from "@codemirror/commands";
import { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";

import { element, prose } from "./elements.ts";
import { change, offsets } from "./places.ts";
import type { Edit, Place } from "./places.ts";

export interface Problem {
  place: Place;
  severity: "error" | "warning" | "info";
  message: string;
  help: string | null;
  fix: { title: string; edits: Edit[] } | null;
}

/** Makes the edits as one step of the undo history. */
export function apply(view: EditorView, edits: Edit[]): void {
  const changes = edits.map((edit) => change(view.state.doc, edit));
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function setProblems(view: EditorView, problems: Problem[]): void {
  const { doc } = view.state;
  const diagnostic = ({ place, severity, message, help, fix }: Problem): Diagnostic => ({
    ...offsets(doc, place),
    severity,
    message,
    renderMessage: () => element("span", "", ...prose(message), element("span", "quiet", ...prose(help ?? ""))),
    // The underline moves with the text, but the fix's places do not.
    actions: fix ? [{ name: fix.title.replaceAll("`", ""), apply: () => view.state.doc === doc && apply(view, fix.edits) }] : [],
  });
  view.dispatch(setDiagnostics(view.state, problems.map(diagnostic)));
}

/** Applies the fix that is nearest to the cursor on its line. */
export function fixAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  const fixes: { distance: number; run: () => void }[] = [];
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    if (!actions?.length || to < line.from || from > line.to) return;
    fixes.push({ distance: Math.max(from - head, head - to), run: () => actions[0].apply(view, from, to) });
  });
  fixes.toSorted((a, b) => a.distance - b.distance)[0]?.run();
  return true;
}
