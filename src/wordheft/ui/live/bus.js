// What the components of a page share. A panel shows the first that there is of: `ahead`, the frame drawn ahead for
// where the hand is; `served`, the frame in the server's last answer to a slider; and its own HTML.
const bus = (window.wordheft ??= {
  panels: new Map(),
  banks: new Map(),
  // By name, what else wants to know of each answer.
  listeners: new Map(),
  drawnAhead: null,
  ahead: null,
  served: null,
  answer: null,
  messenger: null,
});
const repaint = () => bus.panels.forEach((panel) => panel.paint());

function hear(answer) {
  const { madeAt, answered, frame, drawnAhead } = answer;
  // Answers that arrive together are heard in the order of the page, not of their making.
  if (madeAt < bus.answer?.madeAt) return;
  bus.answer = answer;
  bus.served = frame;
  const known = bus.drawnAhead?.key === drawnAhead?.key ? bus.drawnAhead?.frames : {};
  bus.drawnAhead = drawnAhead && { ...drawnAhead, frames: { ...known, ...drawnAhead.frames } };
  for (const [name, token] of Object.entries(answered)) bus.banks.get(name)?.answered(token);
  bus.listeners.forEach((listen) => listen(answer));
  // Once every component has taken in the same answer.
  queueMicrotask(repaint);
}

function listen(name, listener) {
  bus.listeners.set(name, listener);
  if (bus.answer) listener(bus.answer);
}
