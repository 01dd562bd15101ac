// CodeMirror, with a cursor and an undo history for each file. This folder is a bundle of its own.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, type Extension, type StateEffect, Text, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import built from "built:editor";
import type { Failure } from "../../engine/scene";
import { changesBetween } from "../edits/changes";
import { element } from "../ui/elements";
import { completion } from "./completion";
import { failureField, setFailure } from "./failure";
import { lua } from "./lua";
import { wrapping } from "./wrapping";

export interface Source {
  /** Tells it from every other, in any scene. */
  key: string;
  name: string;
  text: string;
  isLua: boolean;
  isReadOnly: boolean;
}

/** In pixels, around an error that is scrolled to. */
const FAILURE_MARGIN = 80;

const common: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  search({ top: true }),
  wrapping,
  failureField,
  tooltips({ position: "fixed" }),
  EditorView.darkTheme.of(true),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
  ]),
];

const forLua: Extension = [lua, completion, indentOnInput(), bracketMatching(), closeBrackets()];

export class Editor {
  private readonly view: EditorView;
  /** The files that have been shown before, by key. */
  private readonly hidden = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private key = "";

  constructor(
    parent: HTMLElement,
    private readonly onTyped: (text: string) => void,
  ) {
    document.head.append(element("style", {}, built.style));
    this.view = new EditorView({ parent });
  }

  /** If the file's text is not as it was left, the difference is one more step to undo. */
  show(source: Source): void {
    const { view } = this;
    if (source.key !== this.key) {
      this.hidden.set(this.key, { state: view.state, scroll: view.scrollSnapshot() });
      this.key = source.key;
      const before = this.hidden.get(source.key);
      view.setState(before?.state ?? this.stateFor(source));
      view.dispatch({ effects: before?.scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
    }
    const changes = changesBetween(view.state.doc.toString(), source.text);
    if (changes.length > 0)
      view.dispatch({ changes, annotations: [isolateHistory.of("full"), Transaction.remote.of(true)] });
  }

  /** Its line is one of `savedText`, which may have been edited since. One with no line goes at the first. */
  markFailure(failure: Failure | null, savedText: string): void {
    if (!failure) return this.view.dispatch({ effects: setFailure.of(null) });
    const saved = Text.of(savedText.split("\n"));
    const line = saved.line(Math.min(Math.max(failure.line, 1), saved.lines));
    const edits = ChangeSet.of(changesBetween(savedText, this.view.state.doc.toString()), saved.length);
    this.view.dispatch({ effects: setFailure.of({ position: edits.mapPos(line.from, 1), message: failure.message }) });
  }

  scrollToFailure(): void {
    const mark = this.view.state.field(failureField, false);
    if (mark) this.view.dispatch({ effects: EditorView.scrollIntoView(mark.position, { yMargin: FAILURE_MARGIN }) });
  }

  undo(): void {
    undo(this.view);
  }

  focus(): void {
    this.view.focus();
  }

  hasFocus(): boolean {
    return this.view.dom.contains(document.activeElement);
  }

  private stateFor({ name, text, isLua, isReadOnly }: Source): EditorState {
    const extensions = [
      common,
      isLua ? forLua : [],
      indentUnit.of(/^(\t| {2,4})(?=\S)/m.exec(text)?.[1] ?? "  "),
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(Transaction.remote)))
          this.onTyped(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc: text, extensions });
  }
}
