// The scene's error at its line: a red number, an underline, and the message below.

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutterLineClass, GutterMarker, WidgetType } from "@codemirror/view";
import { element } from "../ui/elements";

interface Mark {
  /** Anywhere in the line. */
  position: number;
  message: string;
}

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  eq(other: Message): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return element("div", { className: "failure-message" }, element("p", {}, this.text));
  }
}

class FailedNumber extends GutterMarker {
  elementClass = "failure-number";
}

export const setFailure = StateEffect.define<Mark | null>();

export const failureField = StateField.define<Mark | null>({
  create: () => null,
  update(mark, { effects, changes }) {
    for (const effect of effects) if (effect.is(setFailure)) return effect.value;
    return mark && !changes.empty ? { ...mark, position: changes.mapPos(mark.position, 1) } : mark;
  },
  provide: (field) => [
    EditorView.decorations.compute([field], (state) => {
      const mark = state.field(field);
      if (!mark) return Decoration.none;
      const { from, to, text } = state.doc.lineAt(mark.position);
      const start = to - text.trimStart().length;
      return Decoration.set([
        Decoration.line({ class: "failure-line" }).range(from),
        ...(start < to ? [Decoration.mark({ class: "failure-text" }).range(start, to)] : []),
        Decoration.widget({ widget: new Message(mark.message), block: true, side: 1 }).range(to),
      ]);
    }),
    gutterLineClass.compute([field], (state) => {
      const mark = state.field(field);
      return RangeSet.of<GutterMarker>(mark ? [new FailedNumber().range(state.doc.lineAt(mark.position).from)] : []);
    }),
  ],
});
