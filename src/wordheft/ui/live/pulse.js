export default function ({ data }) {
  window.onbeforeunload = data.hasWork ? (event) => event.preventDefault() : null;
  bus.hasFrames = data.hasFrames;
  if (data.reel) bus.reel = data.reel;
  else if (bus.reel?.key !== data.reelKey) bus.reel = null;
  for (const [name, token] of Object.entries(data.answered)) bus.banks.get(name)?.answered(token);
}
