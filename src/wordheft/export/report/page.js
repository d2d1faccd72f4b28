// Shows the frame that belongs to the controls. Every frame was drawn in Python, so there is no formula here.
const GLIDE = { duration: 180, easing: "ease-out" };

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function paint(panel, html) {
  if (panel.painted === html) return;
  const rows = () => [...panel.querySelectorAll("tr[data-key]")];
  const keysBefore = rows().map((row) => row.dataset.key);
  // Under a fast hand, rows that glide would never arrive where they can be read.
  const isCalm = performance.now() - (panel.paintedAt ?? 0) > GLIDE.duration / 3;
  // A tie stays open while the sliders move. The two sides of a comparison each have their own.
  const folds = () => (panel.querySelector("section") ? [...panel.querySelectorAll("section")] : [panel]).map((part) => part.querySelector("details"));
  folds().forEach((fold, side) => fold && ((panel.opened ??= [])[side] = fold.open));
  panel.innerHTML = panel.painted = html;
  folds().forEach((fold, side) => fold && (fold.open = panel.opened?.[side]));
  panel.paintedAt = performance.now();
  if (!isCalm || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  rows().forEach((row, place) => {
    const before = keysBefore.indexOf(row.dataset.key);
    if (before >= 0 && before !== place) row.animate({ transform: [`translateY(${(before - place) * 100}%)`, "none"] }, GLIDE);
  });
}

function enliven(explorer) {
  const { presets, subjects } = JSON.parse(explorer.querySelector("script").textContent);
  const form = explorer.querySelector("form");
  const { subject, preset, back } = form.elements;
  const sliders = [...form.querySelectorAll("input")];
  let frame = 0;
  let unpacked = {};

  async function show() {
    const wanted = subject.selectedIndex;
    if (unpacked.subject !== wanted) unpacked = { subject: wanted, panels: unpack(subjects[wanted]) };
    const panels = await unpacked.panels;
    if (wanted !== subject.selectedIndex) return;
    for (const panel of explorer.querySelectorAll("[data-panel]")) {
      const frames = panels[panel.dataset.panel];
      paint(panel, frames[frame] ?? frames[0]);
    }
  }

  function rest(slider, stop) {
    slider.value = stop.place;
    slider.setAttribute("aria-valuetext", stop.text);
    slider.parentElement.querySelector(".value").textContent = stop.text;
  }

  // Every slider but the held one stands where the preset has it.
  function update(held) {
    const { tracks, frame: start } = presets[preset.selectedIndex];
    frame = start;
    sliders.forEach((slider, at) => {
      const track = tracks[at];
      slider.parentElement.hidden = !track;
      if (!track) return;
      if (slider !== held) {
        Object.assign(slider, { min: track.stops[0].place, max: track.stops.at(-1).place, step: track.step });
        return rest(slider, track.home);
      }
      const stop = track.stops[Math.round((slider.value - slider.min) / track.step)];
      frame = stop.frame;
      rest(slider, stop);
    });
    back.disabled = frame === 0 && preset.selectedIndex === 0;
    show();
  }

  for (const slider of sliders) slider.oninput = () => update(slider);
  subject.onchange = show;
  preset.onchange = () => update();
  back.onclick = () => {
    preset.selectedIndex = 0;
    update();
  };
  form.hidden = false;
  update();
}

if (window.DecompressionStream) document.querySelectorAll(".explorer").forEach(enliven);

// Paper cannot be unfolded. A tie, and keywords that the report is not about, are printed as the reader has left them.
let unfolded = [];
onbeforeprint = () => (unfolded = [...document.querySelectorAll("details:not([open], .wh-tie *, .aside)")]).forEach((fold) => (fold.open = true));
onafterprint = () => unfolded.forEach((fold) => (fold.open = false));
