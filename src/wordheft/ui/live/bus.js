// What the components of a page share. A panel shows the first that there is of: `ahead`, the frame drawn ahead for
// where the hand is; `served`, the frame in the server's last answer to a slider; and its own HTML.
const bus = (window.wordheft ??= {
  // By their place, not their name: where the layout shifts, Streamlit mounts a component twice until the run ends.
  panels: new Map(),
  banks: new Map(),
  // By name, what else wants to know of each answer.
  listeners: new Map(),
  drawnAhead: null,
  ahead: null,
  served: null,
  answer: null,
  messenger: null,
  isDragged: false,
  heldSizes: [],
  unseen: null,
  lookout: null,
  nextPicture: null,
});

// A formula or a sentence cannot be read any faster than this.
const CAPTION_MS = 60;
// These keep their heights for as long as a drag lasts, so that nothing below them jumps under the hand.
const STEADY = ".wh-steady, .st-key-steady .wh";
// This keeps its columns, since one that grows by a pixel would have every cell laid out and painted again.
const STEADY_COLUMNS = ".st-key-shifts .wh-grid";
const ROWS = ".wh-steady, .wh tbody > tr";

// By animations that stay at their end, since painting a panel would take a style attribute away.
function holdSizes() {
  for (const held of bus.heldSizes) held.cancel();
  const all = (selector) => (bus.isDragged ? [...document.querySelectorAll(selector)] : []);
  // Nobody sees these grow or shrink, and with a height of their own they are laid out without the page around them.
  const apart = all(".wh").filter((each) => each.matches(".dragging") || each.getBoundingClientRect().bottom > innerHeight);
  const measured = (size) => (each) => [each, { [size]: `${each.getBoundingClientRect()[size]}px` }];
  const styles = [
    ...[...all(STEADY), ...apart].map(measured("height")),
    ...all(`${STEADY_COLUMNS} thead th`).map(measured("width")),
    ...all(STEADY_COLUMNS).map((table) => [table, { tableLayout: "fixed" }]),
  ];
  // From the same style, since a table ignores a width that is mixed with the percentage it had.
  bus.heldSizes = styles.map(([each, style]) => each.animate([style, style], { fill: "forwards" }));
  for (const each of document.querySelectorAll(".wh")) each.toggleAttribute("data-is-apart", apart.includes(each));
  for (const place of bus.panels.keys()) place.toggleAttribute("data-is-steady", bus.isDragged);
}

// The panels and rows that a drag need not paint, until a scroll or a shift of the layout brings one into sight.
function findUnseen() {
  bus.lookout?.disconnect();
  if (!bus.isDragged) return (bus.unseen = null);
  const isUnseen = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom < 0 || top > innerHeight;
  };
  bus.unseen = new Set([...bus.panels.keys(), ...document.querySelectorAll(ROWS)].filter(isUnseen));
  bus.lookout = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    findUnseen();
    repaint();
  });
  for (const element of bus.unseen) bus.lookout.observe(element);
}

const outdatedPanels = () => [...bus.panels.values()].filter((panel) => !panel.isUnseen && panel.isOutdated);

// In a drag, painting waits for the screen's next picture, so that the page is laid out once for each.
function repaint() {
  const isDragged = [...bus.banks.values()].some((bank) => bank.isDragged);
  if (isDragged !== bus.isDragged) {
    bus.isDragged = isDragged;
    holdSizes();
    findUnseen();
  }
  if (isDragged) bus.nextPicture ??= requestAnimationFrame(paintInTurn);
  else outdatedPanels().forEach((panel) => panel.paint());
}

// To lay out a whole page takes longer than the screen shows one picture. So the largest panel is painted in every
// picture, and the others take turns until all have caught up.
function paintInTurn() {
  const [largest, ...others] = outdatedPanels().sort((a, b) => b.html.length - a.html.length);
  largest?.paint();
  const [other] = others.sort((a, b) => a.paintedAt - b.paintedAt);
  const isCaption = other?.html.length < largest?.html.length / 4;
  if (!isCaption || performance.now() - other.paintedAt > CAPTION_MS) other?.paint();
  bus.nextPicture = other ? requestAnimationFrame(paintInTurn) : null;
}

async function unpack({ steps, packed }, frames) {
  // The server need not send these again. Until they are unpacked, a move to one of them is a round trip.
  for (const step of steps) frames[step] ??= null;
  if (!window.DecompressionStream) return;
  const text = atob(packed), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  Object.assign(frames, await new Response(inflated).json());
}

function hear(answer) {
  const { order, answered, frame, drawnAhead } = answer;
  // Answers that arrive together are heard in the order of the page, not of their making.
  const last = bus.answer?.order;
  if (order.connection === last?.connection && order.number < last.number) return;
  bus.answer = answer;
  bus.served = frame;
  const frames = bus.drawnAhead?.key === drawnAhead?.key ? bus.drawnAhead?.frames : {};
  bus.drawnAhead = drawnAhead && { ...drawnAhead, frames };
  for (const batch of drawnAhead?.batches ?? []) unpack(batch, frames);
  for (const [name, token] of Object.entries(answered)) bus.banks.get(name)?.answered(token);
  bus.listeners.forEach((listen) => listen(answer));
  // Once every component has taken in the same answer.
  queueMicrotask(repaint);
}

function listen(name, listener) {
  bus.listeners.set(name, listener);
  if (bus.answer) listener(bus.answer);
}
