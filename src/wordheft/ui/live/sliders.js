// While frames drawn ahead show the steps, the server only needs to hear where the hand came to rest.
const REST_MS = 150;
// A pointer that stays this long is about to drag.
const HOVER_MS = 80;
// An answer can be lost, when the connection drops for a moment.
const PATIENCE_MS = 5000;
// Key presses that follow each other this closely are undone together, as a drag is.
const GESTURE_MS = 1000;
const PLACES = 10000;
const THUMB_GLIDE = { duration: 450, easing: "ease-in-out" };
const THUMB_PIXELS = 18;
const TEMPLATE = `<label></label><small></small><input type="range">
  <input type="text" inputmode="decimal" autocomplete="off">`;

// A track ties a slider's values to the places of its thumb and to the text in its box.
function evenTrack({ low, high, step }) {
  return {
    limits: { min: low, max: high, step },
    placeOf: (value) => value,
    valueAt: (place) => place,
    nameOf: String,
    read(text) {
      const typed = Number(text.replace(",", ".").replace("−", "-") || NaN);
      return Math.min(high, Math.max(low, step === 1 ? Math.round(typed) : typed));
    },
  };
}

// Each step has a place and a name of its own, as on a log scale or a time axis.
function unevenTrack(slider) {
  const stops = slider.stops.map(([value, share, name]) => ({ value, place: Math.round(share * PLACES), name }));
  const nearest = (part, to) => stops.reduce((a, b) => (Math.abs(b[part] - to) < Math.abs(a[part] - to) ? b : a));
  const isNamed = stops.some(({ value, name }) => Number(name) !== value);
  const upTo = (text) => stops.findLast(({ name }) => name.localeCompare(text, "en", { numeric: true }) <= 0);
  return {
    limits: { min: 0, max: PLACES, step: 1 },
    placeOf: (value) => nearest("value", value).place,
    valueAt(place, beforeKeyPress) {
      const stop = nearest("place", place);
      if (beforeKeyPress === null) return stop.value;
      // An arrow key moves the thumb by one place, and means the next step.
      const from = nearest("value", beforeKeyPress);
      const isArrow = Math.abs(place - from.place) === 1;
      return (isArrow ? (stops[stops.indexOf(from) + place - from.place] ?? from) : stop).value;
    },
    nameOf: (value) => (isNamed ? nearest("value", value).name : String(value)),
    read(text) {
      if (!isNamed) return evenTrack(slider).read(text.replace(/,(?=\d{3}$)/, slider.high < 1000 ? "." : ""));
      return (text && (stops.find(({ name }) => name.startsWith(text)) ?? upTo(text) ?? stops[0]).value) || NaN;
    },
  };
}

// Sends one message at a time, so that answers never queue up behind the hand.
class Bank {
  // By their place, as the panels are.
  mounts = new Map();
  rows = new Map();
  changes = {};
  unsent = false;
  awaited = null;
  held = null;

  constructor() {
    this.root = document.createElement("div");
    this.root.className = "wh wh-sliders";
    PHONE.addEventListener("change", () => this.takeLatestMount());
  }

  get isDragged() {
    return this.root.matches(".dragging");
  }

  // Whether a slider is somewhere that the server has not confirmed.
  get hasMoved() {
    return this.root.isConnected && Object.keys(this.changes).length > 0;
  }

  takeLatestMount() {
    if (!this.mounts.size) return this.root.remove();
    const [parent, { data, send }] = [...this.mounts].at(-1);
    const place = placeFor(parent, data.isDocked);
    if (this.root.parentNode !== place) place.append(this.root);
    this.update(data, send);
  }

  update(data, send) {
    Object.assign(this, { data, send });
    const layout = JSON.stringify(data.sliders.map(({ id, stops }) => [id, stops]));
    if (layout !== this.layout) {
      this.layout = layout;
      this.rows = new Map(data.sliders.map((slider) => [slider.id, this.build(slider)]));
      this.root.replaceChildren(...[...this.rows.values()].map((row) => row.element));
    }
    this.follow();
  }

  follow() {
    if (this.isDragged) return;
    for (const { id, value } of this.data.sliders) if (!(id in this.changes)) this.rows.get(id).glideTo(value);
  }

  build(slider) {
    const { id, label, meaning } = slider;
    const track = slider.stops.length ? unevenTrack(slider) : evenTrack(slider);
    const element = document.createElement("div");
    element.innerHTML = TEMPLATE;
    const [name, hint, range, box] = element.children;
    name.textContent = label;
    hint.textContent = meaning;
    range.id = name.htmlFor = `${this.data.name}-${id}`;
    range.setAttribute("aria-describedby", (hint.id = `${range.id}-meaning`));
    box.setAttribute("aria-label", `type a value for ${label}`);
    Object.assign(range, track.limits);

    let position, typing, glide;
    const shareOf = (value) => (track.placeOf(value) - track.limits.min) / (track.limits.max - track.limits.min);
    const show = (value) => {
      range.value = track.placeOf((position = value));
      range.setAttribute("aria-valuetext", track.nameOf(value));
      if (!typing) box.value = track.nameOf(value);
      range.style.setProperty("--filled", `${shareOf(value) * 100}%`);
    };
    // The value is there at once, for keys and screen readers. Only the painted thumb lags behind.
    const glideTo = (value) => {
      const from = position ?? value;
      show(value);
      if (from === value || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const lag = (shareOf(from) - shareOf(value)) * (range.clientWidth - THUMB_PIXELS);
      glide?.cancel();
      glide = range.animate({ "--filled": `${shareOf(from) * 100}%`, "--thumb-lag": `${lag}px`, offset: 0 }, THUMB_GLIDE);
    };
    const moveTo = (value) => {
      glide?.cancel();
      show(value);
      this.move(id, value);
    };
    range.oninput = () => {
      if (!this.isDragged && !(performance.now() - this.movedAt < GESTURE_MS)) this.gesture = Math.random();
      this.movedAt = performance.now();
      moveTo(track.valueAt(Number(range.value), this.isDragged ? null : position));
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
      const typed = track.read(box.value.trim());
      if (Number.isNaN(typed)) return show(position);
      moveTo(typed);
      this.flush();
    };
    return { element, glideTo };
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
    const frames = bus.drawnAhead?.slider === this.held ? bus.drawnAhead.frames : {}, to = this.changes[this.held];
    bus.ahead = frames[to] || (this.isDragged && this.nearerFrame(frames, to)) || null;
    clearTimeout(this.rest);
    if (frames[to] && !bus.drawnAhead.grows) this.rest = setTimeout(() => this.flush(), REST_MS);
    else this.flush();
  }

  // Until a step has a frame of its own, one that is nearer to it than the server's last answer is less out of date.
  nearerFrame(frames, to) {
    const distance = (step) => Math.abs(step - to);
    const [nearest] = Object.keys(frames).filter((step) => frames[step]).sort((a, b) => distance(a) - distance(b));
    return distance(nearest) < distance(this.servedAt) && frames[nearest];
  }

  flush() {
    if (!this.unsent || this.awaited !== null) return;
    this.isHeldUp = bus.messenger.outbox.length > 0 || !this.root.isConnected;
    if (this.isHeldUp) return;
    this.unsent = false;
    this.awaited = Math.random();
    const { changes, held, gesture = null, awaited: token } = this;
    this.askedAt = changes[held] ?? this.data.sliders.find(({ id }) => id === held)?.value;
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
    this.servedAt = this.askedAt;
    if (bus.answer.moreFollow) return;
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
  // A change of theme calls this again with the same data, whose answer is old by then.
  const isNews = data.answer?.answered[data.name] === bank.awaited;
  bank.mounts.delete(parentElement);
  bank.mounts.set(parentElement, { data, send: setStateValue });
  bank.takeLatestMount();
  if (isNews) hear(data.answer);
  return () => {
    bank.mounts.delete(parentElement);
    bank.takeLatestMount();
  };
}
