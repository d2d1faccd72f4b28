// To keep frames small, a panel may give the buttons of its words once, in a template. A drag goes without them.
function addWordButtons(content) {
  const buttons = content.querySelector("template");
  buttons?.remove();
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
