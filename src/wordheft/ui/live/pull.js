// A press that travels less than this is a click.
const DRAG_PIXELS = 5;
const PULLABLE = "table.wh-list[data-document] tr[data-word][data-rank]";
const LIFTED = { position: "relative", zIndex: 1, boxShadow: "0 0 0 2px var(--current), 0 3px 10px #0005" };
const LANDING = { color: "var(--current)", fontWeight: 700 };

// A keyword can be dragged up its list. The panel may be patched at any time, so a drag leaves the rows' markup
// alone and moves them by animations.
function enablePulling(root, post) {
  root.onpointerdown = (event) => {
    const row = event.target.closest(PULLABLE);
    const isPlainPress = event.button === 0 && !event.ctrlKey && event.pointerType !== "touch";
    if (row && isPlainPress && !event.target.closest("input, [popover]")) followPull(row, event, post);
  };
}

function followPull(row, press, post) {
  const table = row.closest("table");
  const { word, rank } = row.dataset;
  const click = { action: "pull", value: word, document: table.dataset.document };
  const all = [...table.querySelectorAll(PULLABLE)];
  const rows = all.slice(0, all.indexOf(row) + 1);
  const tableTop = () => table.getBoundingClientRect().top;
  // Measured from the table, so that the page may scroll meanwhile.
  const pressedAt = press.clientY - tableTop();
  const effects = new Map();
  const listening = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { capture: true, signal: listening.signal });
  let pointerY, landing = row, isDrag = false, isCancelled = false;

  function draw(element, style) {
    if (!effects.has(element)) effects.set(element, element.animate(null, { fill: "both" }));
    effects.get(element).effect.setKeyframes([style, style]);
  }

  function cancel() {
    isCancelled = true;
    effects.forEach((effect) => effect.cancel());
  }

  // A new list may have arrived under the hand.
  const isSameList = () =>
    row.isConnected && row.dataset.word === word && row.dataset.rank === rank && table.dataset.document === click.document;

  function follow(event) {
    pointerY = event.clientY ?? pointerY;
    const travel = pointerY - tableTop() - pressedAt;
    isDrag ||= Math.abs(travel) >= DRAG_PIXELS;
    if (!isDrag || isCancelled) return;
    if (!isSameList()) return cancel();
    const top = Math.max(rows[0].offsetTop, row.offsetTop + Math.min(travel, 0));
    landing = rows.find((each) => top < each.offsetTop + each.offsetHeight / 2) ?? row;
    for (const each of rows) {
      const shift = each === row ? top - row.offsetTop : each.offsetTop >= landing.offsetTop ? row.offsetHeight : 0;
      draw(each, { translate: `0 ${shift}px`, ...(each === row && LIFTED) });
      // The ranks stay where they are, and the one that the row will land on stands out.
      draw(each.cells[0], { translate: `0 ${-shift}px`, ...(each === landing && LANDING) });
    }
    for (const cell of [...row.cells].slice(1)) draw(cell, { backgroundColor: "Canvas" });
  }

  function end() {
    cancel();
    // The click that ends a drag comes in the same task as the release.
    setTimeout(() => listening.abort());
  }

  on("pointermove", follow);
  on("scroll", follow);
  on("selectstart", (event) => event.preventDefault());
  on("keydown", (event) => event.key === "Escape" && cancel());
  on("click", (event) => isDrag && (event.stopPropagation(), event.preventDefault()));
  on("pointercancel", end);
  on("pointerup", () => {
    if (!isCancelled && landing !== row && isSameList()) post({ ...click, rank: landing.dataset.rank });
    end();
  });
}
