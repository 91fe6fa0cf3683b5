// The code box: line numbers, colours, indenting and undo.

import { createEditor } from "prism-code-editor";
import { defaultKeymap, editHistory, editorCommands, setIgnoreTab } from "prism-code-editor/commands";
import "prism-code-editor/languages/clike";
import "prism-code-editor/prism/languages/javascript";
import { byId } from "./dom.js";
import { state, update } from "./state.js";

// Tab leaves the box, so that a keyboard is not trapped in it. Ctrl+Enter is the form's.
setIgnoreTab(true);
const { "Mod+Enter": _, ...keys } = defaultKeymap;
const editor = createEditor(
  byId("editor"),
  { language: "javascript", value: "", tabSize: 2 },
  editorCommands(keys),
  editHistory(),
);
editor.on("update", (code) => code !== state.code && update({ code }));
editor.textarea.id = "code";
editor.textarea.setAttribute("aria-describedby", "code-message");

/** `faultyLine` is counted from 1. */
export function drawEditor(faultyLine: number): void {
  if (editor.value !== state.code) editor.setOptions({ value: state.code });
  // The first of its lines is no line of the code.
  for (const [number, line] of [...editor.lines].entries())
    line.classList.toggle("faulty", number === faultyLine);
}
