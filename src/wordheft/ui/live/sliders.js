// While the reel shows the steps, the server only needs to hear where the hand came to rest.
const REST_MS = 150;
// An answer can be lost, when the connection drops for a moment.
const PATIENCE_MS = 5000;
const TEMPLATE = `<label></label><small></small><input type="range">
  <input type="text" inputmode="decimal" autocomplete="off">`;

// Sends one message at a time, so that answers never queue up behind the hand.
class Bank {
  rows = new Map();
  changes = {};
  unsent = false;
  awaited = null;
  held = null;

  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "wh wh-sliders";
  }

  get busy() {
    return this.unsent || this.awaited !== null;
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
    if (!this.busy && !this.root.matches(".dragging")) this.data.sliders.forEach(({ id, value }) => this.rows.get(id).show(value));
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
    range.oninput = () => moveTo(Number(range.value));
    range.onfocus = () => this.hold(id);
    range.onpointerdown = () => this.root.classList.add("dragging");
    range.onpointerup = range.onpointercancel = range.onblur = () => {
      this.root.classList.remove("dragging");
      this.flush();
    };
    box.oninput = () => (typing = true);
    box.onchange = box.onblur = () => {
      if (!typing) return;
      typing = false;
      const typed = Number(box.value.trim().replace(",", ".").replace("−", "-") || NaN);
      if (Number.isNaN(typed)) return show(position);
      moveTo(Math.min(high, Math.max(low, step === 1 ? Math.round(typed) : typed)));
      this.flush();
    };
    return { element, show };
  }

  hold(id) {
    this.held = id;
    if (!this.data.scrubs || !bus.hasFrames || bus.reel?.slider === id) return;
    bus.reel = null;
    this.unsent = true;
    this.flush();
  }

  move(id, value) {
    this.changes[id] = value;
    this.unsent = true;
    this.held = id;
    if (bus.reel?.slider !== id) bus.reel = null;
    this.scrub();
  }

  scrub() {
    bus.frame = bus.reel?.frames[this.changes[this.held]] ?? null;
    if (!bus.frame) return this.flush();
    repaint();
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.flush(), REST_MS);
  }

  flush() {
    if (!this.unsent || this.awaited !== null) return;
    this.unsent = false;
    this.awaited = Math.random();
    this.send("move", { token: this.awaited, changes: this.changes, held: this.held, reel: bus.reel?.key ?? null });
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.awaited = null;
      this.flush();
    }, PATIENCE_MS);
  }

  answered(token) {
    if (token !== this.awaited) return;
    clearTimeout(this.patience);
    this.awaited = null;
    if (this.unsent) return this.scrub();
    this.changes = {};
    bus.frame = null;
    // A frame later, when the panels and sliders have all taken in the same answer.
    requestAnimationFrame(() => {
      repaint();
      this.follow();
    });
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const bank = (parentElement.bank ??= new Bank(parentElement));
  bus.banks.set(data.name, bank);
  bank.update(data, setStateValue);
}
