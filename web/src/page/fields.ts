// Fields that show a part of the state, and the lines and buttons that show how a job stands.

import { byId, field, setText } from "./dom.js";
import { isRunning, type Outcome } from "./job.js";
import { type State, state, update } from "./state.js";
import { progressText, sentence } from "./words.js";

type TextName = { [Name in keyof State]: string extends State[Name] ? Name : never }[keyof State];

const bound = new Map<HTMLInputElement, TextName>();

/** `change` is given what was typed or chosen, and by default only stores it. */
export function bind(
  id: string,
  name: TextName,
  change: (value: string, event: Event) => void = (value) => update({ [name]: value }),
): void {
  const input = field(id);
  bound.set(input, name);
  input.addEventListener("input", (event) => change(input.value, event));
}

export function drawFields(): void {
  for (const [input, name] of bound) if (input.value !== state[name]) input.value = state[name];
}

export function showMessage(id: string, text: string, kind: "note" | "fault" | "progress" = "note"): void {
  const line = byId(id);
  // Progress changes too often to be read aloud.
  line.setAttribute("aria-live", kind === "progress" ? "off" : "polite");
  line.dataset.kind = kind;
  setText(id, kind === "fault" ? sentence(text) : text);
  const fields = document.querySelectorAll(`[aria-describedby=${id}]`);
  if (fields.length === 1) fields[0]?.setAttribute("aria-invalid", String(kind === "fault"));
}

/** Its fault or its progress, or else `note`. */
export function showOutcome(id: string, outcome: Outcome | undefined, note = ""): void {
  if (outcome?.fault) showMessage(id, outcome.fault, "fault");
  else if (isRunning(outcome) && outcome?.progress)
    showMessage(id, progressText(outcome.progress), "progress");
  else showMessage(id, outcome?.status === "stopped" ? "Stopped." : note);
}

export function showButton(id: string, label: string, outcome: Outcome | undefined): void {
  setText(id, outcome?.status === "long" ? "Stop" : label);
}
