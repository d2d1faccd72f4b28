export default function ({ data }) {
  hear(data);
}
