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

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".wh") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "wh wh-copy";
  root.innerHTML ||= `<button></button><span role="status"></span>`;
  const [button, status] = root.children;
  button.textContent = data.label;
  button.onclick = () => {
    button.focus();
    const isCopied = copy(data.text);
    status.textContent = isCopied ? "Copied" : "This browser refused; select the text and copy it";
    clearTimeout(root.timer);
    if (isCopied) root.timer = setTimeout(() => (status.textContent = ""), COPIED_MS);
  };
}
