// What the components of a page share. `reel` is the server's drawing of the page for every step of
// one slider; `frame` is the step of it that is showing ahead of the server.
const bus = (window.wordheft ??= { panels: new Map(), banks: new Map(), reel: null, frame: null, hasFrames: false });
const repaint = () => bus.panels.forEach((panel) => panel.paint());
