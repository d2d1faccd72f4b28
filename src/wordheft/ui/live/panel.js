const GLIDE = { duration: 180, easing: "ease-out" };
const rowsOf = (root) => [...root.querySelectorAll("[data-key]")];
const nameOf = (element) => JSON.stringify({ ...element.dataset });

// Changes only what differs, which spares the browser most of its layout and keeps scroll positions.
function patch(parent, wanted) {
  const old = [...parent.childNodes];
  old.slice(wanted.childNodes.length).forEach((node) => node.remove());
  [...wanted.childNodes].forEach((fresh, at) => {
    const node = old[at];
    if (!node) return parent.append(fresh);
    if (node.nodeName !== fresh.nodeName) return node.replaceWith(fresh);
    if (node.isEqualNode(fresh)) return;
    if (node.nodeType === Node.TEXT_NODE) return (node.data = fresh.data);
    for (const { name } of [...node.attributes]) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    patch(node, fresh);
  });
}

function show(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const keysBefore = rowsOf(root).map((row) => row.dataset.key);
  const focused = root.contains(document.activeElement) && nameOf(document.activeElement);

  patch(root, template.content);

  if (focused) [...root.querySelectorAll("button")].find((button) => nameOf(button) === focused)?.focus();
  // Under a fast hand, rows that glide would never arrive where they can be read.
  const isCalm = performance.now() - (root.shownAt ?? 0) > GLIDE.duration / 3;
  root.shownAt = performance.now();
  if (isCalm && !matchMedia("(prefers-reduced-motion: reduce)").matches) glide(rowsOf(root), keysBefore);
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
  root.onclick = (event) => {
    const target = event.target.closest("[data-action]");
    if (target) bus.messenger.post({ kind: "click", panel: data.name, click: { ...target.dataset } });
  };
  const panel = {
    paint() {
      const html = (bus.ahead ?? bus.served)?.[data.name] ?? data.html;
      if (html !== root.painted) show(root, (root.painted = html));
    },
  };
  bus.panels.set(data.name, panel);
  panel.paint();
  return () => bus.panels.get(data.name) === panel && bus.panels.delete(data.name);
}
