// To keep frames small, a panel may give the buttons of its words once, in a template. A drag goes without them.
function addWordButtons(root, content) {
  const buttons = content.querySelector("template");
  buttons?.remove();
  // Such a panel is painted again when the drag ends, or brings other rows into sight.
  root.paintedWithout = buttons && bus.unseen;
  if (!buttons || bus.isDragged) return;
  for (const chip of content.querySelectorAll(".wh-keywords > :is(bdi, ins, del)")) {
    const own = buttons.content.cloneNode(true), word = (chip.dataset.word = chip.textContent);
    const [explaining, ...deciding] = own.querySelectorAll("button");
    explaining.textContent = word;
    for (const button of deciding) button.ariaLabel += word;
    // A finger cannot point, so a first tap gives the chip the focus, which brings its buttons.
    chip.tabIndex = -1;
    chip.replaceChildren(own);
  }
}
