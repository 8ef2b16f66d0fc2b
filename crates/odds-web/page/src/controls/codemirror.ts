// All of CodeMirror is behind this module, so that it is fetched only for a screen with an editor.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Problem } from "../engine/types.ts";
import { isShortEnough } from "../state/current.ts";

export class CodeEditor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, label: string, onChange: (text: string) => void) {
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorState.transactionFilter.of((change) =>
        !change.docChanged || isShortEnough(change.newDoc.toString()) ? change : [],
      ),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isTyped = transactions.some(
          (it) => it.docChanged && !it.annotation(Transaction.remote),
        );
        if (isTyped) onChange(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  /** Shows a text, and marks the line of its problem. */
  show(text: string, problem: Problem | undefined): void {
    const view = this.#view;
    if (view.state.doc.toString() !== text) {
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      view.dispatch({ changes, annotations });
    }
    const { doc } = view.state;
    const lines =
      problem?.place?.kind === "line" ? [doc.line(Math.min(problem.place.line, doc.lines))] : [];
    const message = problem?.message ?? "";
    const marks = lines.map(({ from, to }) => ({ from, to, message, severity: "error" as const }));
    view.dispatch(setDiagnostics(view.state, marks));
  }

  destroy(): void {
    this.#view.destroy();
  }
}
