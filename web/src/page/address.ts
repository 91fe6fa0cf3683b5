// The address bar and the browser's history.

import { linkTo, readLink } from "./link.js";
import { follow, replaceBoard, state, update, type ViewName } from "./state.js";
import { load, save } from "./storage.js";

/** Browsers refuse to change the address many times a second. */
const MS_BETWEEN_WRITES = 350;

let timer: number | undefined;

const isOurs = () => history.state?.visit === state.visit;

function write(): void {
  const link = linkTo(state);
  // An entry that is not ours is a link that is about to be opened.
  if (timer !== undefined || link === location.hash || !isOurs()) return;
  history.replaceState(history.state, "", link);
  timer = setTimeout(() => {
    timer = undefined;
    write();
  }, MS_BETWEEN_WRITES);
}

/** A reload, or Back to another view, keeps the work. Any other link takes its place. */
function arrive(): void {
  const link = readLink(location.hash);
  if (isOurs()) {
    update({ view: link.view });
    return;
  }
  const visit = String(Math.random());
  history.replaceState({ visit }, "");
  if (location.hash) replaceBoard({ ...link, visit });
  else update({ visit });
}

export function goTo(view: ViewName): void {
  if (view === state.view) return;
  history.replaceState(history.state, "", linkTo(state));
  history.pushState(history.state, "", linkTo({ ...state, view }));
  update({ view });
}

/** `draw` runs only once the state is the one to show. */
export function start(draw: () => void): void {
  update(load());
  arrive();
  for (const follower of [draw, save, write]) follow(follower);
  addEventListener("hashchange", arrive);
  update();
}
