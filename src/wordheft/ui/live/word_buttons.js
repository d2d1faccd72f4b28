// To keep frames small, a panel may give the buttons of its words once, in a template. A drag goes without them.
function addWordButtons(root, content) {
  const buttons = content.querySelector("template");
  buttons?.remove();
  root.lacksButtons = Boolean(buttons && bus.isDragged);
  if (!buttons || bus.isDragged) return;
  for (const word of content.querySelectorAll("[data-word]:not(.decided)")) {
    const own = buttons.content.cloneNode(true);
    for (const button of own.querySelectorAll("button")) button.ariaLabel += word.dataset.word;
    word.append(own);
  }
}
