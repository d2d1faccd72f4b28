const FOCUS_CHECK_MS = 100;
const FOCUS_PATIENCE_MS = 20000;
const pageButtons = () => [...document.querySelectorAll('[class*="st-key-page-"] button:enabled')];
const identityOf = (button) => button.dataset.action && `${button.dataset.action} ${button.dataset.value}`;

// A button that leads to another page takes the keyboard's focus with it. The focus then goes to the word that led
// away from this page, if the user is coming back, and else to the page's first button.
function keepFocus(isIdle) {
  let check, ledAway;
  addEventListener("keydown", ({ key, target }) => {
    if (!["Enter", " "].includes(key) || !target.matches("button")) return;
    const [identity, until] = [identityOf(target), performance.now() + FOCUS_PATIENCE_MS];
    clearInterval(check);
    check = setInterval(() => {
      const isLost = document.activeElement === document.body;
      if (performance.now() > until || (!isLost && document.activeElement !== target)) return clearInterval(check);
      if (!isLost || !isIdle()) return;
      const buttons = pageButtons().filter((button) => button.offsetParent);
      const back = !identity && ledAway && buttons.find((button) => identityOf(button) === ledAway);
      (back || buttons[0])?.focus();
      ledAway = identity || ledAway;
    }, FOCUS_CHECK_MS);
  }, true);
}
