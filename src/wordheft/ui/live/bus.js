// What the components of a page share. A panel shows the first that there is of: `ahead`, the reel's frame for
// where the hand is; `served`, the frame in the server's last answer to a slider; and its own HTML.
const bus = (window.wordheft ??= { panels: new Map(), banks: new Map(), reel: null, ahead: null, served: null });
const repaint = () => bus.panels.forEach((panel) => panel.paint());

function hear({ madeAt, answered, hasFrames, frame, reel }) {
  // Answers that arrive together are heard in the order of the page, not of their making.
  if (madeAt < bus.madeAt) return;
  bus.madeAt = madeAt;
  bus.hasFrames = hasFrames;
  bus.served = frame;
  const known = bus.reel?.key === reel?.key ? bus.reel?.frames : {};
  bus.reel = reel && { ...reel, frames: { ...known, ...reel.frames } };
  for (const [name, token] of Object.entries(answered)) bus.banks.get(name)?.answered(token);
  // Once every component has taken in the same answer.
  queueMicrotask(repaint);
}
