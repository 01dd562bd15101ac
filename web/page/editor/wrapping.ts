// Wraps long lines, and indents the rest of each further than its start.

import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** In columns, so that a deep line keeps some room. */
const MAX_INDENT = 16;

const indents = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    add(from, from, Decoration.line({ attributes: { style: `--indent: ${Math.min(to - from, MAX_INDENT)}ch` } }));
  },
});

const hangingIndents = ViewPlugin.define(
  (view) => ({
    decorations: indents.createDeco(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.decorations = indents.createDeco(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

export const wrapping = [EditorView.lineWrapping, hangingIndents];
