const GLIDE = { duration: 180, easing: "ease-out" };
const buttonsOf = (root) => [...root.querySelectorAll("button")];
const rowsOf = (root) => [...root.querySelectorAll("[data-key]")];
// What a click on it asks for. To keep frames small, an element around it may give the word, document and scope.
// The words of a tie are too many to say even their action each, and their parent does.
function clickOf(element) {
  const { each } = element.parentElement.dataset, word = element.closest("[data-word]")?.dataset.word;
  const click = each ? { action: each, value: element.textContent } : { value: word, ...element.dataset };
  const around = (name) => element.closest(`[data-${name}]`)?.dataset[name];
  return { document: around("document"), within: around("within"), ...click };
}
const nameOf = (element) => element.nodeName + JSON.stringify(clickOf(element));

// Changes only what differs, which spares the browser most of its layout and keeps scroll positions.
function patch(parent, wanted) {
  let node = parent.firstChild;
  for (let fresh = wanted.firstChild, next; fresh; fresh = next) {
    next = fresh.nextSibling;
    const following = node?.nextSibling;
    if (!node) parent.append(fresh);
    else if (node.nodeName !== fresh.nodeName) node.replaceWith(fresh);
    else if (!node.isEqualNode(fresh)) update(node, fresh);
    node = following;
  }
  while (node?.nextSibling) node.nextSibling.remove();
  node?.remove();
}

// Dots come, go and change places, and each would have all those after it rewritten. So those that stay are kept.
function patchDots(parent, wanted) {
  const spare = new Set(parent.children);
  const dots = [...wanted.children].map((fresh) => {
    for (const dot of spare) if (dot.isEqualNode(fresh) && spare.delete(dot)) return dot;
    return fresh;
  });
  for (const dot of spare) dot.remove();
  dots.forEach((dot, at) => parent.children[at] === dot || parent.insertBefore(dot, parent.children[at]));
}

function update(node, fresh) {
  if (node.nodeType === Node.TEXT_NODE) return (node.data = fresh.data);
  if (bus.unseen?.has(node)) return;
  // A fold stays as the user has set it.
  if (node.open) fresh.open = true;
  // By name, since `attributes` would make an object of each.
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  (node.classList.contains("dots") ? patchDots : patch)(node, fresh);
}

function show(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  addWordButtons(template.content);
  const keysBefore = rowsOf(root).map((row) => row.dataset.key);
  const focused = root.contains(document.activeElement) && nameOf(document.activeElement);
  const place = focused ? buttonsOf(root).indexOf(document.activeElement) : -1;

  patch(root, template.content);

  // The focus follows its button, or else stays in its place.
  if (place >= 0) (buttonsOf(root).find((button) => nameOf(button) === focused) ?? buttonsOf(root)[place])?.focus();
  afterTurning(root, focused);
  showOpenedHit(root);
  // Under a fast hand, rows that glide would never arrive where they can be read.
  const isCalm = performance.now() - (root.shownAt ?? 0) > GLIDE.duration / 3;
  root.shownAt = performance.now();
  if (isCalm && !matchMedia("(prefers-reduced-motion: reduce)").matches) glide(rowsOf(root), keysBefore);
}

// A long passage scrolls in a box of its own, which opens on the hit.
function showOpenedHit(root) {
  const box = root.querySelector(".wh-opened");
  if (box) box.scrollTop = (box.querySelector("mark")?.offsetTop ?? 0) - box.clientHeight / 2;
}

function glide(rows, keysBefore) {
  rows.forEach((row, place) => {
    const distance = keysBefore.indexOf(row.dataset.key) - place;
    const wasListed = keysBefore.includes(row.dataset.key);
    if (wasListed && distance) row.animate({ transform: [`translateY(${distance * 100}%)`, "none"] }, GLIDE);
  });
}

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".wh") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "wh";
  const post = (click) => bus.messenger.post({ kind: "click", panel: data.name, click });
  root.onclick = (event) => {
    const copying = event.target.closest(".wh-copying");
    if (copying) return copyAndTell(copying, copying.dataset.text, copying, (copying.idle ??= copying.textContent));
    const target = event.target.closest("[data-action], [data-each] > button");
    // The second click of a double one would hit whatever has moved into the place of the first.
    if (!target || (event.detail > 1 && !target.matches(".wh-turn"))) return;
    if (target.dataset.action === "menu") openMenu(target, post);
    else post(clickOf(target));
  };
  enableDeciding(root, post);
  enablePulling(root, post);
  const panel = {
    paintedAt: 0,
    get html() {
      return (bus.ahead ?? bus.served)?.[data.name] ?? data.html;
    },
    get isUnseen() {
      return bus.unseen?.has(parentElement);
    },
    // What a drag has left out is made up for when it ends, or brings other rows into sight.
    get isOutdated() {
      return this.html !== root.painted || Boolean(root.paintedWithout && root.paintedWithout !== bus.unseen);
    },
    paint() {
      this.paintedAt = performance.now();
      if (!this.isOutdated) return;
      root.paintedWithout = bus.unseen;
      show(root, (root.painted = this.html));
    },
  };
  bus.panels.set(parentElement, panel);
  panel.paint();
  return () => bus.panels.delete(parentElement);
}
