const COPIED_MS = 2000;

// `navigator.clipboard` is missing on plain http, where this way still works.
function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  // Safari copies only while something is selected.
  const [selection, range] = [getSelection(), new Range()];
  range.selectNodeContents(document.activeElement);
  selection.removeAllRanges();
  selection.addRange(range);
  addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  selection.removeAllRanges();
  return isCopied;
}

// Says in `status` how it went, and after a while `idle` again.
function copyAndTell(button, text, status, idle) {
  button.focus();
  const isCopied = copy(text);
  status.textContent = isCopied ? "Copied" : "This browser refused; select the text and copy it";
  clearTimeout(status.timer);
  if (isCopied) status.timer = setTimeout(() => (status.textContent = idle), COPIED_MS);
}
