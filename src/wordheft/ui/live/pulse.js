export default function ({ data }) {
  window.onbeforeunload = data.hasWork ? (event) => event.preventDefault() : null;
  hear(data.answer);
}
