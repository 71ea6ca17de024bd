// The tools for the plane, and the buttons for history, pin and zoom.

import { button, checkbox, segments } from "../dom.js";
import { say } from "../settings.js";

const TOOLS = ["move", "add", "spray", "erase"];

export function tools(session, plane, hand, signal) {
  const picker = segments(say("tool.title"), TOOLS.map((tool) => [tool, say(`tool.${tool}`)]), "move", (tool) => hand.use(tool));
  const snap = checkbox(say("snap"), true, (on) => { hand.snap = on; });
  const undo = button(`↶ ${say("undo")}`, () => session.undo(), { id: "undo", title: "Ctrl+Z" });
  const redo = button(`↷ ${say("redo")}`, () => session.redo(), { id: "redo", title: "Ctrl+Y" });
  const pin = button(say("pin.pin"), () => session.view({ pinned: session.state.problem }), { id: "pin", title: say("pin.help") });
  const wider = button(say("zoom.out"), () => {
    const ends = plane.window;
    session.view({ window: ends.map((end, i) => end + (end - ends[i % 2 ? i - 1 : i + 1]) / 5) });
  });
  const fit = button(say("zoom.fit"), () => session.view({ window: null }));

  function suitSnap() {
    hand.suitSnap(session.state.problem);
    snap.firstChild.checked = hand.snap;
  }
  session.addEventListener("problem", suitSnap, { once: true });
  session.on("data", suitSnap);
  session.on("page", () => {
    [undo.disabled, redo.disabled, pin.disabled] = [!session.canUndo, !session.canRedo, !("clusters" in session.reply)];
    [wider.disabled, fit.disabled] = [!plane.movable, !session.state.window];
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") hand.abandon();
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("textarea, input:not([type])")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) session.redo();
    else session.undo();
  }, { signal });

  const use = (tool) => picker.children[TOOLS.indexOf(tool)].click();
  return { picker, snap, use, pin, history: [undo, redo], zoom: [wider, fit] };
}
