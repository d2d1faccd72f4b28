export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".wh") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "wh wh-copy";
  root.innerHTML ||= `<button></button><span role="status"></span>`;
  const [button, status] = root.children;
  button.textContent = data.label;
  button.onclick = () => copyAndTell(button, data.text, status, "");
}
