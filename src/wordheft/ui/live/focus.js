const FOCUS_CHECK_MS = 100;
const FOCUS_PATIENCE_MS = 20000;
// Lists are painted a moment after their page.
const FOCUS_CHECKS_FOR_A_WORD = 20;
const pageName = () => document.querySelector('[class*="st-key-page-"]')?.className.match(/st-key-page-\w+/)[0];
const pageButtons = () => [...document.querySelectorAll('[class*="st-key-page-"] button:enabled')];
const identityOf = (button) => button.dataset.action && `${button.dataset.action} ${button.dataset.value}`;

// A button that leads to another page takes the keyboard's focus with it. The focus then goes to the word that led
// away from this page, if the user is coming back, and else to the page's first button.
function keepFocus(isIdle) {
  let check, ledAway;
  addEventListener("keydown", ({ key, target }) => {
    if (!["Enter", " "].includes(key) || !target.matches("button")) return;
    const [pressed, until] = [{ page: pageName(), identity: identityOf(target) }, performance.now() + FOCUS_PATIENCE_MS];
    let checksLeft = FOCUS_CHECKS_FOR_A_WORD;
    clearInterval(check);
    check = setInterval(() => {
      const isLost = document.activeElement === document.body;
      if (performance.now() > until || (!isLost && document.activeElement !== target)) return clearInterval(check);
      if (!isLost || !isIdle()) return;
      const buttons = pageButtons().filter((button) => button.offsetParent);
      const isBack = ledAway?.page === pageName();
      const word = isBack && buttons.find((button) => identityOf(button) === ledAway.identity);
      if (isBack && !word && checksLeft-- > 0) return;
      (word || buttons[0])?.focus();
      if (pressed.identity && pressed.page !== pageName()) ledAway = pressed;
    }, FOCUS_CHECK_MS);
  }, true);
}
