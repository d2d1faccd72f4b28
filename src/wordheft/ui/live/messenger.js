// A message can be lost, when the connection drops for a moment.
const RESEND_MS = 1000;
const FETCH_CHECK_MS = 30;
const app = () => document.querySelector(STREAMLIT.app);
const isConnected = () => app().getAttribute(STREAMLIT.connectionState) === "CONNECTED";
const isIdle = () => isConnected() && app().getAttribute(STREAMLIT.scriptState) === "notRunning";

// Passes on what the user does in the order in which they did it: no click overtakes a slider, or an earlier click.
class Messenger {
  // Messages and Streamlit's buttons that wait their turn.
  waiting = [];
  // Sent, and not yet answered.
  outbox = [];
  heard = 0;
  fetched = new Set();
  source = String(Messenger) + Keeper;

  constructor(cookie) {
    this.keeper = new Keeper(cookie);
    addEventListener("click", (event) => this.holdBack(event), true);
    // It overtakes everything, since it is meant for the work that the rest is waiting for.
    addEventListener("click", ({ target }) => target.closest?.(".wh-cancel") && this.trigger("cancel", true));
    addEventListener("keydown", (event) => this.shortcut(event));
    // Streamlit reconnects by itself, but may then wait for ever beside a server that has forgotten the page.
    new MutationObserver(() => isConnected() && this.greet()).observe(app(), {
      attributeFilter: [STREAMLIT.connectionState],
    });
    keepFocus(isIdle);
    followContent();
    reportChosenPages((message) => this.post(message));
    setInterval(() => isIdle() && this.repeat(), RESEND_MS);
  }

  greet() {
    this.greetedAt = performance.now();
    const { own, secret, copies, showsMaths } = this.keeper;
    const isReturn = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    this.trigger("greeting", { own, secret, copies, showsMaths, isReturn, heard: this.heard });
  }

  // Whether the server has yet to learn what this browser holds.
  owesGreeting({ key, secret, hasGreeted }) {
    const { keeper } = this;
    if (hasGreeted || (key && keeper.own?.key === key)) return false;
    return !key || keeper.own || keeper.copies.length || (keeper.secret ?? secret) !== secret;
  }

  repeat() {
    if (bus.answer && this.owesGreeting(bus.answer.tab)) this.greet();
    else if (this.outbox.length) this.send();
  }

  answered({ tab, heard, deliveries }) {
    if (this.owesGreeting(tab)) return performance.now() - this.greetedAt < RESEND_MS || this.greet();
    this.keeper.keep(tab);
    this.heard = Math.max(this.heard, heard);
    this.outbox = this.outbox.filter(({ number }) => number > heard);
    for (const key of deliveries) if (!this.fetched.has(key)) this.fetch(key);
    if (!this.outbox.length) bus.banks.forEach((bank) => bank.resume());
    this.advance();
  }

  post(message) {
    this.waiting.push(message);
    this.advance();
  }

  get movedBanks() {
    return [...bus.banks.values()].filter((bank) => bank.hasMoved);
  }

  advance() {
    if (!this.waiting.length) return;
    if (this.movedBanks.length) return this.movedBanks.forEach((bank) => bank.flush());
    const before = this.outbox.length;
    while (this.waiting.length && !(this.waiting[0] instanceof Element))
      this.outbox.push({ ...this.waiting.shift(), number: (this.outbox.at(-1)?.number ?? this.heard) + 1 });
    if (this.outbox.length > before) this.send();
    if (this.outbox.length) return;
    this.released = this.waiting.shift();
    const alike = (button) => button.innerText === this.released.innerText;
    if (!this.released.isConnected) this.released = [...document.querySelectorAll(STREAMLIT.button)].find(alike);
    this.released?.click();
    this.released = null;
    this.advance();
  }

  send() {
    this.setState("outbox", { messages: this.outbox, sentAt: performance.now() });
  }

  holdBack(event) {
    const button = event.target.closest?.(STREAMLIT.button);
    const isNext = !this.waiting.length && !this.outbox.length && !this.movedBanks.length;
    if (!button || button === this.released || isNext) return;
    event.stopImmediatePropagation();
    this.post(button);
  }

  shortcut(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    // While text is being typed, the keys undo the typing.
    const { target } = event;
    const isTextBox = target.matches("textarea, input:not([type=range], [type=checkbox], [role=combobox])");
    if (isTextBox && !target.matches("[data-is-applied]")) return;
    event.preventDefault();
    this.post({ kind: key === "y" || event.shiftKey ? "redo" : "undo" });
  }

  // The button that holds the file is drawn out of sight, a moment after the answer that names it.
  fetch(key) {
    this.fetched.add(key);
    const check = setInterval(() => {
      const button = document.querySelector(`.st-key-${key} button:enabled`);
      if (button || !bus.answer.deliveries.includes(key)) clearInterval(check);
      if (!button) return;
      button.click();
      this.post({ kind: "fetched", key });
    }, FETCH_CHECK_MS);
  }
}

export default function ({ data, setStateValue, setTriggerValue }) {
  // A tab that stayed open while wordheft was updated still runs the scripts of the earlier release.
  if (bus.messenger && bus.messenger.source !== String(Messenger) + Keeper) return location.reload();
  const messenger = (bus.messenger ??= new Messenger(data.cookie));
  Object.assign(messenger, { setState: setStateValue, trigger: setTriggerValue });
  listen("messenger", (answer) => messenger.answered(answer));
}
