// Explore's stage, dragging and steps, to stand inside a lesson.

import { button, onNewWidth } from "../dom.js";
import { Hand } from "../explore/hand.js";
import { Plane } from "../explore/plane.js";
import { playback } from "../explore/playback.js";
import { Session } from "../explore/session.js";
import { say } from "../settings.js";
import { Stage } from "../stage.js";

export class Bench {
  stage = new Stage();

  constructor(signal) {
    const { stage } = this;
    const session = this.session = new Session(stage, signal, { past: [], future: [], record() {} });
    this.plane = new Plane(session);
    this.hand = new Hand(session, this.plane);
    this.undo = button(`↶ ${say("undo")}`, () => session.undo(), { className: "undo", disabled: true });
    stage.node.classList.add("bench");
    stage.node.append(playback(session, signal, stage.node), this.hand.spoken);
    for (const node of stage.node.querySelectorAll("[id]")) node.removeAttribute("id"); // a page has several benches
    session.on("page", () => { this.undo.disabled = !session.canUndo; });
    onNewWidth(() => session.reply && session.refit(), signal);
  }

  put(problem, window = null) {
    const { session } = this;
    this.hand.suitSnap(problem);
    session.run(async () => {
      const { step } = await session.ask("foothold", { problem, window });
      session.past.length = 0;
      return session.settle({ problem, window, point: null }, { step });
    });
  }
}
