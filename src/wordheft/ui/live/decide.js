// Deciding on a list: its rows' menu, the keyboard, the box for a missing keyword, and words selected in the text.
const ROW = ".wh-list tr[data-word]";
const MENU = [
  { label: "Rename", key: "r" },
  { label: "Make this first", key: "f", action: "pull", rank: "1" },
  { label: "Find in the text", key: "t", action: "find" },
  { label: "Make a theme of it", key: "m", action: "theme" },
  { label: "Reject everywhere", key: "e", action: "reject_everywhere" },
];
// Anything longer is selected to be copied.
const MOST_SELECTED_WORDS = 8;
// A third click, which selects a paragraph, comes within this time.
const THIRD_CLICK_MS = 300;
// The controls around the list that a key presses, or leads to.
const CONTROLS = {
  a: ".wh-under input",
  d: '[data-action="done"]',
  o: '[data-action="only_kept"]',
  n: '[data-action="step"][data-value="1"]',
  p: '[data-action="step"][data-value="-1"]',
};
const TURNS_THE_DOCUMENT = ["done", "only_kept", "step"];

const wordOf = (row) => row?.querySelector("th button");
const onRow = (row, click) => ({ document: row.closest("table").dataset.document, value: row.dataset.word, ...click });
const firstUndecided = () => document.querySelector(`${ROW}:not(:has([aria-pressed="true"]))`) ?? document.querySelector(ROW);
// Until the next document is shown, a key would decide on the one that has been left.
const isTurning = () =>
  [...bus.messenger.waiting, ...bus.messenger.outbox].some(({ click }) => TURNS_THE_DOCUMENT.includes(click?.action));

// Outside the panel, whose markup is patched to what the server sends.
function floating(row, anchor, kind, html) {
  const box = Object.assign(document.createElement("div"), { className: `wh wh-floating ${kind}`, innerHTML: html });
  box.popover = "auto";
  document.querySelector(STREAMLIT.app).append(box);
  const before = document.activeElement, place = anchor.getBoundingClientRect();
  box.close = () => {
    const hadFocus = box.contains(document.activeElement) || document.activeElement === document.body;
    box.remove();
    if (hadFocus) (row.contains(before) ? before : wordOf(row)).focus();
  };
  box.ontoggle = ({ newState }) => newState === "closed" && box.isConnected && box.close();
  box.showPopover();
  const below = place.bottom + box.offsetHeight < innerHeight ? place.bottom : place.top - box.offsetHeight;
  const [left, top] = kind === "menu" ? [place.right - box.offsetWidth, below] : [place.left, place.top - 4];
  box.style.left = `${Math.max(0, Math.min(left, innerWidth - box.offsetWidth))}px`;
  box.style.top = `${top}px`;
  return box;
}

function rename(row, post) {
  const [click, label] = [onRow(row, { action: "rename" }), row.dataset.key];
  const html = '<form class="wh-add"><input type="text" dir="auto"><button class="wh-push">Rename</button></form>';
  const box = floating(row, row.querySelector("th"), "rename", html), input = box.querySelector("input");
  Object.assign(input, { value: label, ariaLabel: `New name for ${label}` }).select();
  input.focus();
  box.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim() && input.value !== label) post({ ...click, name: input.value });
    box.close();
  };
}

function choose({ action, rank }, row, post) {
  if (action) post(onRow(row, { action, ...(rank && { rank }) }));
  else rename(row, post);
}

function openMenu(button, post) {
  const row = button.closest(ROW), items = MENU.filter(({ rank }) => !rank || row.dataset.rank > 1);
  const html = items.map(({ label, key }) => `<button role="menuitem" aria-keyshortcuts="${key}">${label}</button>`);
  const box = floating(row, button, "menu", html.join("")), buttons = [...box.children];
  box.role = "menu";
  buttons.forEach((each, place) => (each.onclick = () => (box.close(), choose(items[place], row, post))));
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
    else if (event.key === "Tab") box.close();
    else if (event.key.length === 1 && event.key !== " ") buttons[items.findIndex(({ key }) => key === event.key)]?.click();
    else return;
    event.preventDefault();
  };
  buttons[0].focus();
}

// The focus moves on at once, so that a quick hand need not wait for the server.
function keyOnRow(key, row, post) {
  const next = row.nextElementSibling, item = MENU.find((each) => each.key === key);
  const decided = { k: "keep", x: "reject" }[key];
  if (decided) post(onRow(row, { action: decided }));
  if (decided || key === "arrowdown") wordOf(next)?.focus();
  else if (key === "arrowup") wordOf(row.previousElementSibling)?.focus();
  else if (key === "u") post(onRow(row, { action: "take_back" }));
  else if (item) choose(item, row, post);
  else return false;
  return true;
}

// The key that would decide first leads to the list.
function leadsToList(key) {
  const word = ["k", "x"].includes(key) && wordOf(firstUndecided());
  if (word) word.focus();
  return Boolean(word);
}

function keyOnPage(key) {
  const control = CONTROLS[key] && document.querySelector(CONTROLS[key]);
  if (control?.matches("input")) control.focus();
  else control?.click();
  return Boolean(control);
}

function keydown(event, post) {
  const key = event.key?.toLowerCase(), row = event.target.closest(ROW);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(".wh-add input")) {
    if (key === "escape" || key === "arrowup") wordOf(firstUndecided())?.focus();
    return;
  }
  if (!row && !event.target.closest(".wh-beside, .wh-under, .wh-reading")) return;
  if (isTurning() || (event.repeat && !key.startsWith("arrow"))) return key.length === 1 && event.preventDefault();
  if ((row && keyOnRow(key, row, post)) || keyOnPage(key) || leadsToList(key)) event.preventDefault();
}

// Whole words, however carelessly they were selected.
function selectedWords(reading) {
  const selection = getSelection();
  if (selection.isCollapsed || !reading.contains(selection.anchorNode) || !reading.contains(selection.focusNode)) return "";
  const range = selection.getRangeAt(0), before = new Range();
  before.setStart(reading, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const text = reading.textContent, start = String(before).length, end = start + String(range).length;
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)].filter(
    ({ index, segment, isWordLike }) => isWordLike && index < end && index + segment.length > start,
  );
  if (!words.length || words.length > MOST_SELECTED_WORDS) return "";
  return text.slice(words[0].index, words.at(-1).index + words.at(-1).segment.length).replace(/\s+/g, " ");
}

function watchSelection(root, post) {
  root.onmousedown = ({ target, button }) => {
    const reading = target.closest(".wh-reading");
    clearTimeout(root.adding);
    if (!reading || button) return;
    const add = () => {
      const value = selectedWords(reading);
      if (!value) return;
      post({ action: "add_selection", value, document: reading.dataset.document });
      getSelection().removeAllRanges();
    };
    addEventListener("mouseup", ({ detail }) => (root.adding = setTimeout(add, detail === 2 ? THIRD_CLICK_MS : 0)), { once: true });
  };
}

// The occurrences of the keyword in hand stand out, and the first of them comes into sight.
function pointOut(word, scrolls) {
  const reading = document.querySelector(".wh-reading");
  const marks = [...(reading?.querySelectorAll("mark") ?? [])].filter((mark) => mark.dataset.of === word);
  const ranges = marks.map((mark) => new StaticRange({ startContainer: mark, startOffset: 0, endContainer: mark, endOffset: 1 }));
  CSS.highlights?.set("wh-pointed", new Highlight(...ranges));
  if (!scrolls || !marks.length) return;
  const isInSight = ({ offsetTop }) => offsetTop >= reading.scrollTop && offsetTop < reading.scrollTop + reading.clientHeight - 24;
  if (!marks.some(isInSight)) reading.scrollTop = marks[0].offsetTop - reading.clientHeight / 3;
}

const focusedWord = () => document.activeElement.closest(ROW)?.dataset.word;
const placeShown = (root) => JSON.stringify(root.querySelector("table[data-document], .wh-reading")?.dataset);

// For after a panel is painted: another document or part starts at its top.
function afterTurning(root, hadFocus) {
  const [before, place] = [root.placeShown, (root.placeShown = placeShown(root))];
  if (place === before || !place) return;
  root.querySelector(".wh-reading")?.scrollTo(0, 0);
  if (hadFocus && root.querySelector(ROW)) wordOf(firstUndecided()).focus();
  pointOut(focusedWord(), true);
}

// A box that names its action is taken on Enter or when it is left, like Streamlit's own.
function submitBox(form, post) {
  const input = form.querySelector("input"), { value, defaultValue } = input;
  if (value.trim() && value !== defaultValue) post({ ...form.dataset, action: form.dataset.submit, value });
  form.reset();
}

function enableDeciding(root, post) {
  root.onkeydown = (event) => keydown(event, post);
  root.onsubmit = (event) => {
    event.preventDefault();
    if (event.target.dataset.submit) return submitBox(event.target, post);
    const input = event.target.querySelector("input");
    if (input.value.trim()) post({ action: "add", value: input.value, document: event.target.dataset.document });
    input.value = "";
  };
  root.onchange = ({ target }) => target.form?.dataset.submit && submitBox(target.form, post);
  root.onmouseover = ({ target }) => target.closest(ROW) && pointOut(target.closest(ROW).dataset.word);
  root.onmouseleave = () => pointOut(focusedWord());
  watchSelection(root, post);
}

if (!bus.isDeciding) {
  bus.isDeciding = true;
  // A figure's documents take the place of its page, and are read from the top.
  addEventListener("click", ({ target }) => {
    const figure = target.closest?.('[data-action="theme_documents"]');
    for (let around = figure; around; around = around.parentElement) around.scrollTop = 0;
  });
  addEventListener("focusin", () => pointOut(focusedWord(), true));
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey, altKey }) => {
    const isNowhere = target === document.body || target.matches("section");
    if (isNowhere && !ctrlKey && !metaKey && !altKey) leadsToList(key);
  });
  // A finger selects with handles and has no moment of letting go, so its words wait in the box.
  document.addEventListener("selectionchange", () => {
    const reading = matchMedia("(pointer: coarse)").matches && document.querySelector(".wh-reading");
    const words = reading && selectedWords(reading);
    if (words) document.querySelector(CONTROLS.a).value = words;
  });
}
