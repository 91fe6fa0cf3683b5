// Draws the whole page from the state.

import { goTo, start } from "./address.js";
import { announce, byId, onClick, setHidden, setText, whenChanged } from "./dom.js";
import { drawFields } from "./fields.js";
import { isRunning } from "./job.js";
import { linkTo } from "./link.js";
import { allRead, read } from "./reading.js";
import * as setup from "./setup.js";
import { showNothing } from "./stage.js";
import { state, update, VIEWS, type ViewName } from "./state.js";
import { check } from "./views/check.js";
import { heuristic } from "./views/heuristic.js";
import { play } from "./views/play.js";
import { search } from "./views/search.js";
import type { View } from "./views/view.js";

const views: Record<ViewName, View> = { play, search, heuristic, check };
const tabs = document.querySelectorAll<HTMLAnchorElement>("nav a");

const enter = whenChanged((name: ViewName) => {
  document.body.dataset.view = name;
  for (const other of VIEWS) if (other !== name) views[other].leave();
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  byId<HTMLDetailsElement>("setup").open = name === "play";
  document.title = `${byId(`${name}-title`).textContent} · taquin`;
});

function draw(): void {
  const { puzzle, view, lesson } = state;
  enter(view);
  setup.draw();
  drawFields();
  for (const name of VIEWS) setHidden(byId(name), name !== view || !puzzle);
  for (const tab of tabs) tab.href = linkTo({ ...state, view: tab.dataset.view as ViewName });
  const notes = [...document.querySelectorAll<HTMLElement>("[data-lesson]")];
  for (const note of notes) note.hidden = note.dataset.lesson !== lesson;
  setHidden(
    byId("lesson"),
    notes.every((note) => note.hidden),
  );
  byId("search-stage").hidden = view !== "search" || !puzzle;
  if (puzzle) views[view].draw(puzzle);
  else showNothing(isRunning(read()));
}

async function copyLink(): Promise<void> {
  await allRead();
  const link = new URL(linkTo(state), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A page that is not served securely has no clipboard.
    prompt("Copy this link", link);
    return;
  }
  announce("The link to this exercise is copied.");
  setText("copy-link", "Copied");
  setTimeout(() => setText("copy-link", "Copy link"), 2000);
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(tab.dataset.view as ViewName);
  });
}
onClick("copy-link", copyLink);
onClick("end-lesson", () => update({ lesson: "" }));
start(draw);
