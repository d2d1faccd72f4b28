// To keep frames small, a panel may give the buttons of its words once, in a template. A drag goes without them.
function addWordButtons(root, content) {
  const buttons = content.querySelector("template");
  buttons?.remove();
  // Such a panel is painted again when the drag ends, or brings other rows into sight.
  root.paintedWithout = buttons && bus.unseen;
  if (!buttons || bus.isDragged) return;
  for (const word of content.querySelectorAll("[data-word]:not(.decided)")) {
    const own = buttons.content.cloneNode(true);
    for (const button of own.querySelectorAll("button")) button.ariaLabel += word.dataset.word;
    word.append(own);
  }
}
