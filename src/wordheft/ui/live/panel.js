const GLIDE = { duration: 180, easing: "ease-out" };
const rowsOf = (root) => [...root.querySelectorAll("[data-key]")];
const nameOf = (element) => JSON.stringify({ ...element.dataset });

function replaceContent(root, html) {
  const tops = new Map(rowsOf(root).map((row) => [row.dataset.key, row.getBoundingClientRect().top]));
  const buttonsBefore = [...root.querySelectorAll("button")];
  const focused = buttonsBefore.indexOf(document.activeElement);
  const scrolls = [...root.querySelectorAll(".wh-scroll")].map((box) => [box.scrollLeft, box.scrollTop]);

  root.innerHTML = html;

  root.querySelectorAll(".wh-scroll").forEach((box, at) => scrolls[at]?.some(Boolean) && box.scrollTo(...scrolls[at]));
  if (focused >= 0) {
    const buttons = [...root.querySelectorAll("button")];
    const same = buttons.find((button) => nameOf(button) === nameOf(buttonsBefore[focused]));
    (same ?? buttons[focused] ?? buttons.at(-1))?.focus({ preventScroll: true });
  }
  if (!tops.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const moves = rowsOf(root).map((row) => [row, tops.get(row.dataset.key) - row.getBoundingClientRect().top]);
  for (const [row, distance] of moves) {
    if (Math.abs(distance) > 1) row.animate({ transform: [`translateY(${distance}px)`, "none"] }, GLIDE);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wh") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "wh";
  root.onclick = (event) => {
    const target = event.target.closest("[data-action]");
    if (target) setTriggerValue("click", { ...target.dataset });
  };
  const panel = {
    paint() {
      const html = bus.frame?.[data.name] ?? data.html;
      if (html !== root.painted) replaceContent(root, (root.painted = html));
    },
  };
  bus.panels.set(data.name, panel);
  panel.paint();
  return () => bus.panels.get(data.name) === panel && bus.panels.delete(data.name);
}
