const ARROW = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-4"/></svg>`;
const MODIFIER = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl+";
const KINDS = { undo: ["Undo", "Z"], redo: ["Redo", "Shift+Z"] };

export default function ({ parentElement }) {
  const root = parentElement.querySelector(".wh") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "wh wh-undo";
  root.innerHTML ||= Object.entries(KINDS)
    .map(([kind, [name]]) => `<button class="${kind}" aria-label="${name}" disabled>${ARROW}</button>`)
    .join("");
  for (const button of root.children) button.onclick = () => bus.messenger.post({ kind: button.className });
  listen("undo", ({ tab }) => {
    for (const button of root.children) {
      const [[name, keys], step] = [KINDS[button.className], tab[button.className]];
      const title = step ? `${name}: ${step} (${MODIFIER}${keys})` : `Nothing to ${button.className}`;
      if (button.title !== title) Object.assign(button, { title, disabled: !step });
    }
  });
}
