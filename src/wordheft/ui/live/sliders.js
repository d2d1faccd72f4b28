// While frames drawn ahead show the steps, the server only needs to hear where the hand came to rest.
const REST_MS = 150;
// A pointer that stays this long is about to drag.
const HOVER_MS = 80;
// An answer can be lost, when the connection drops for a moment.
const PATIENCE_MS = 5000;
// Key presses that follow each other this closely are undone together, as a drag is.
const GESTURE_MS = 1000;
const TEMPLATE = `<label></label><small></small><input type="range">
  <input type="text" inputmode="decimal" autocomplete="off">`;

// Sends one message at a time, so that answers never queue up behind the hand.
class Bank {
  rows = new Map();
  changes = {};
  unsent = false;
  awaited = null;
  held = null;

  constructor() {
    this.root = document.createElement("div");
    this.root.className = "wh wh-sliders";
  }

  get isDragged() {
    return this.root.matches(".dragging");
  }

  // Whether a slider is somewhere that the server has not confirmed.
  get hasMoved() {
    return this.root.isConnected && Object.keys(this.changes).length > 0;
  }

  update(data, send) {
    Object.assign(this, { data, send });
    const ids = data.sliders.map((slider) => slider.id);
    if (ids.join() !== [...this.rows.keys()].join()) {
      this.rows = new Map(data.sliders.map((slider) => [slider.id, this.build(slider)]));
      this.root.replaceChildren(...[...this.rows.values()].map((row) => row.element));
    }
    this.follow();
  }

  follow() {
    if (this.isDragged) return;
    for (const { id, value } of this.data.sliders) if (!(id in this.changes)) this.rows.get(id).show(value);
  }

  build({ id, label, meaning, low, high, step }) {
    const element = document.createElement("div");
    element.innerHTML = TEMPLATE;
    const [name, hint, range, box] = element.children;
    name.textContent = label;
    hint.textContent = meaning;
    range.id = name.htmlFor = `${this.data.name}-${id}`;
    range.setAttribute("aria-describedby", (hint.id = `${range.id}-meaning`));
    box.setAttribute("aria-label", `type a value for ${label}`);
    Object.assign(range, { min: low, max: high, step });

    let position, typing;
    const show = (value) => {
      range.value = position = value;
      if (!typing) box.value = value;
      range.style.setProperty("--filled", `${((value - low) / (high - low)) * 100}%`);
    };
    const moveTo = (value) => {
      show(value);
      this.move(id, value);
    };
    range.oninput = () => {
      if (!this.isDragged && !(performance.now() - this.movedAt < GESTURE_MS)) this.gesture = Math.random();
      this.movedAt = performance.now();
      moveTo(Number(range.value));
    };
    range.onfocus = () => this.hold(id);
    range.onpointerenter = () => (this.hover = setTimeout(() => this.isDragged || this.hold(id), HOVER_MS));
    range.onpointerleave = () => clearTimeout(this.hover);
    range.onpointerdown = () => {
      this.gesture = Math.random();
      this.root.classList.add("dragging");
    };
    range.onpointerup = range.onpointercancel = range.onblur = () => {
      this.unsent ||= this.isDragged;
      this.root.classList.remove("dragging");
      this.flush();
    };
    const setTyping = (is) => box.toggleAttribute("data-is-applied", !(typing = is));
    setTyping(false);
    box.oninput = () => setTyping(true);
    box.onchange = box.onblur = () => {
      if (!typing) return;
      setTyping(false);
      this.gesture = Math.random();
      this.movedAt = undefined;
      const typed = Number(box.value.trim().replace(",", ".").replace("−", "-") || NaN);
      if (Number.isNaN(typed)) return show(position);
      moveTo(Math.min(high, Math.max(low, step === 1 ? Math.round(typed) : typed)));
      this.flush();
    };
    return { element, show };
  }

  // Asks for frames before the first move.
  hold(id) {
    const isDrawn = bus.drawnAhead?.slider === id && Object.keys(bus.drawnAhead.frames).length > 0;
    if (isDrawn || this.unsent || Object.keys(this.changes).length || !this.data.scrubs || !bus.answer?.hasFrames) return;
    this.held = id;
    this.unsent = true;
    this.flush();
  }

  move(id, value) {
    this.changes[id] = value;
    this.unsent = true;
    this.held = id;
    // Frames hold only while no other slider moves.
    if (bus.drawnAhead?.slider !== id) bus.drawnAhead = null;
    this.scrub();
    repaint();
  }

  scrub() {
    bus.ahead = (bus.drawnAhead?.slider === this.held && bus.drawnAhead.frames[this.changes[this.held]]) || null;
    clearTimeout(this.rest);
    if (bus.ahead && !bus.drawnAhead.grows) this.rest = setTimeout(() => this.flush(), REST_MS);
    else this.flush();
  }

  flush() {
    if (!this.unsent || this.awaited !== null) return;
    this.isHeldUp = bus.messenger.outbox.length > 0 || !this.root.isConnected;
    if (this.isHeldUp) return;
    this.unsent = false;
    this.awaited = Math.random();
    const { changes, held, gesture = null, awaited: token } = this;
    const drawn = { framesKey: bus.drawnAhead?.key ?? null, steps: Object.keys(bus.drawnAhead?.frames ?? {}) };
    this.send("move", { token, changes, held, gesture, isResting: !this.isDragged, ...drawn });
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.awaited = null;
      this.unsent = true;
      this.flush();
    }, PATIENCE_MS);
  }

  // A move that waited for an earlier click, or for the page to come back, can go now.
  resume() {
    if (this.root.isConnected && this.isHeldUp) this.flush();
  }

  answered(token) {
    if (token !== this.awaited) return;
    clearTimeout(this.patience);
    this.awaited = null;
    if (this.unsent) {
      if (Object.keys(this.changes).some((id) => id !== bus.drawnAhead?.slider)) bus.drawnAhead = null;
      return this.scrub();
    }
    this.changes = {};
    bus.ahead = null;
    requestAnimationFrame(() => this.follow());
    if (bus.drawnAhead?.grows) {
      this.unsent = true;
      this.flush();
    }
  }
}

export default function ({ data, parentElement, setStateValue }) {
  // A bank outlives its place on the page, so that a move made while the line was down still arrives.
  if (!bus.banks.has(data.name)) bus.banks.set(data.name, new Bank());
  const bank = bus.banks.get(data.name);
  if (bank.root.parentNode !== parentElement) parentElement.append(bank.root);
  // A change of theme calls this again with the same data, whose answer is old by then.
  const isNews = data.answer?.answered[data.name] === bank.awaited;
  bank.update(data, setStateValue);
  if (isNews) hear(data.answer);
}
