// The pointer on the plane, and the marks that show what is in hand.

import { el, toast } from "../dom.js";
import { say } from "../settings.js";
import { ERASER, gestures } from "./gestures.js";
import { planeKeys } from "./keys.js";

const REST_MS = 180; // a drag that rests this long gets its tables too
const SLIP = 4; // a press that moves less than this is a click

// It tells of a "pick" of a point, and of a "start" taken in hand.
export class Hand extends EventTarget {
  tool = "move";
  snap = true;
  drag = null;
  hover = null;
  cursor = 0; // the handle that the keyboard is on
  placed = null; // the starts clicked so far, while they are being placed
  extras = () => [];
  spoken = el("p.keys", { ariaLive: "polite" });

  constructor(session, plane) {
    super();
    Object.assign(this, { session, plane, holder: session.stage.plots });
    Object.assign(this.holder, {
      tabIndex: 0, role: "application", ariaLabel: say("keys.plane"),
      onpointerdown: (event) => this.press(event),
      onpointermove: (event) => this.glide(event),
      onpointerup: () => this.release(),
      onpointercancel: () => this.abandon(),
      onpointerleave: () => this.leave(),
      onmousedown: (event) => event.preventDefault(), // or the plane would take the arrow keys from the steps
      onkeydown: planeKeys(session, plane, this),
      onfocus: () => this.draw(),
      onblur: () => this.draw(),
    });
    // A finger that takes hold of nothing scrolls the page.
    this.holder.addEventListener("touchstart", (event) => this.drag && event.preventDefault(), { passive: false });
    session.on("page", () => this.leave());
    session.on("problem", () => { this.placed = null; });
  }

  use(tool) {
    this.holder.dataset.tool = this.tool = tool;
    this.placed = null;
  }

  // Snapping starts on where the data are whole numbers.
  suitSnap({ data }) {
    this.snap = data.rows.flat().every((cell) => typeof cell !== "number" || Number.isInteger(cell));
  }

  placeStarts(count) {
    if (!this.plane.movable) return toast(say("unmovable"));
    [this.placed, this.wanted] = [[], count];
    this.holder.scrollIntoView({ block: "nearest" });
    this.draw();
    return toast(say("start.click", { n: count }));
  }

  tell(type, detail) { this.dispatchEvent(new CustomEvent(type, { detail })); }

  press(event) {
    const { plane } = this;
    if (event.button || this.drag || !plane.grip || !plane.root.contains(event.target)) return;
    document.activeElement.blur();
    const from = plane.pointer(event);
    const handle = plane.handleAt(from, event.pointerType === "touch" ? 30 : 16);
    if (this.placed && plane.movable) {
      this.placeStart(handle?.kind === "point" ? handle.place : plane.place(from, this.snap));
      return;
    }
    const tool = handle && this.tool === "add" ? "move" : this.tool;
    if (tool === "move" && !handle) return;
    if (tool !== "move" && !plane.movable) {
      toast(say("unmovable"));
      return;
    }
    if (handle?.kind === "start") this.tell("start", handle.index);
    const follow = plane.movable && gestures[tool](plane, { handle, from, snap: this.snap });
    this.drag = { tool, from, pixel: from, follow, handle: tool === "move" && handle, window: plane.window, place: this.session.reply.place };
    this.holder.setPointerCapture(event.pointerId);
    if (tool === "spray") this.drag.flow = setInterval(() => this.follow(), 50);
    if (tool !== "move") this.follow();
  }

  glide(event) {
    if (!this.plane.grip || !event.isPrimary) return;
    const [{ drag }, pixel] = [this, this.plane.pointer(event)];
    if (!drag) {
      this.hover = { pixel, handle: this.plane.handleAt(pixel, 16) };
      this.draw();
      return;
    }
    drag.pixel = pixel;
    drag.left ||= Math.hypot(pixel[0] - drag.from[0], pixel[1] - drag.from[1]) > SLIP;
    if (drag.follow && (drag.left || drag.tool !== "move")) this.follow();
  }

  leave() {
    this.hover = null;
    this.draw();
  }

  follow() {
    const { drag, session, plane } = this;
    if (!plane.grip) return;
    const { edit, place } = drag.follow(drag.pixel);
    const same = JSON.stringify(edit) === JSON.stringify(drag.edit);
    Object.assign(drag, { edit, at: place });
    this.draw();
    if (same || !edit) return;
    const held = { window: drag.window, place: drag.place };
    const [{ frame, size }, { key }] = [plane.plot, plane.grip];
    const starts = edit.do === "move" ? plane.grip.starts.map((start) => plane.named(start)) : null;
    session.run(async () => {
      const reply = await session.ask("sketch", { edit, frame, size, key, starts, ...held });
      const page = session.reply;
      // Drawn with the next frame, so that Python is at work on the next position meanwhile.
      cancelAnimationFrame(this.frame);
      this.frame = requestAnimationFrame(() => session.reply === page && plane.sketch(reply));
    }, { keep: false, refused() {} });
    clearTimeout(drag.rest);
    if (session.reply.index) drag.rest = setTimeout(() => session.preview(edit, held), REST_MS);
  }

  letGo() {
    const { drag } = this;
    clearTimeout(drag?.rest);
    clearInterval(drag?.flow);
    this.drag = null;
    return drag;
  }

  release() {
    const drag = this.letGo();
    if (drag?.edit) this.session.edit(drag.edit, { window: drag.window }, { place: drag.place });
    else if (drag?.left && !drag.follow) toast(say("unmovable"));
    else if (drag?.handle.kind === "point") this.tell("pick", this.plane.grip.names[drag.handle.index]);
  }

  abandon() {
    const drag = this.letGo();
    this.placed = null;
    if (drag?.edit) this.session.preview(null, { place: drag.place });
    else this.draw();
  }

  placeStart(place) {
    this.placed.push(place);
    this.draw();
    if (this.placed.length !== this.wanted) return;
    this.session.edit({ do: "start", places: this.placed.map((start) => this.plane.named(start)) }, { window: this.plane.window });
  }

  keyed() {
    const handles = this.plane.handles();
    return handles[this.cursor] ?? handles[0];
  }

  called({ kind, index }, place) {
    const name = kind === "point" ? this.plane.grip.names[index] : say("start.name", { n: index + 1 });
    return this.plane.movable ? `${name} (${place.slice(0, this.plane.grip.columns.length).map((x) => +x.toPrecision(6)).join(", ")})` : name;
  }

  draw() {
    const { plane, drag } = this;
    if (!plane.grip) return;
    const starts = this.placed ?? (plane.movable ? [...plane.grip.starts] : []);
    if (drag?.at && drag.handle.kind === "start") starts[drag.handle.index] = drag.at;
    const keyed = this.holder.matches(":focus-visible") && this.keyed();
    const handle = drag ? drag.handle : this.hover?.handle ?? keyed;
    const marks = [...this.extras(), ...starts.map((place, i) => plane.startTag(place, i))];
    if (this.tool === "erase" && (drag ?? this.hover)) marks.push(plane.ring((drag ?? this.hover).pixel, "halo", ERASER));
    else if (handle) {
      const place = drag?.at ?? handle.place;
      const at = handle.kind === "start" ? plane.tagAt(place) : plane.pixel(place);
      if (drag?.at) marks.push(plane.trail(handle.place, place));
      marks.push(plane.ring(at, "halo"), plane.bubble(at, this.called(handle, place)));
    }
    plane.over.replaceChildren(...marks);
    this.holder.classList.toggle("holding", Boolean(handle) && !this.placed);
    this.holder.classList.toggle("placing", Boolean(this.placed));
    const said = keyed ? `${this.called(keyed, keyed.place)} · ${say("keys.plane")}` : "";
    if (this.spoken.textContent !== said) this.spoken.textContent = said;
  }
}
