// Times what happens in the page, on the page's own clock. Runs before any of the page's scripts.
(() => {
  const QUIET_MS = 200;
  const INPUTS = ["keydown", "pointerdown", "change"];
  const traffic = { isWaiting: false, heardAt: 0, bytes: 0 };
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => {
        traffic.isWaiting = false;
        traffic.heardAt = performance.now();
        traffic.bytes += data.byteLength;
      });
    }
    send(data) {
      traffic.isWaiting = true;
      super.send(data);
    }
  };

  // A message posted from an animation frame is handled once that frame is painted.
  function afterPaint(then) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => then(performance.now());
    requestAnimationFrame(() => port2.postMessage(null));
  }

  const isBusy = () =>
    traffic.isWaiting ||
    !document.querySelector('[data-test-script-state="notRunning"]') ||
    document.querySelector('[data-testid="stSkeleton"], [data-testid="stVegaLiteChart"]:not(:has(svg, canvas))') ||
    [...(window.wordheft?.banks.values() ?? [])].some((bank) => bank.busy);

  async function settled(paintedAt = () => 0) {
    do {
      await sleep(50);
      await new Promise(afterPaint);
    } while (isBusy() || performance.now() - Math.max(traffic.heardAt, paintedAt()) < QUIET_MS);
  }

  // Attributes count only in a chart; elsewhere they mark focus and staleness, not content.
  function changes(record, region) {
    const element = record.target instanceof Element ? record.target : record.target.parentElement;
    return element?.closest(region) && (record.type !== "attributes" || element.closest("svg"));
  }

  // From the next input to each frame that shows a change in `region`, until `goal` exists and all is still.
  function watch(region, goal) {
    const paints = [], bytes = traffic.bytes, listening = new AbortController();
    let start, unpainted = 0;
    for (const type of INPUTS) {
      addEventListener(type, (event) => (start ??= event.timeStamp), { capture: true, signal: listening.signal });
    }
    const observer = new MutationObserver((records) => {
      if (!start || !records.some((record) => changes(record, region))) return;
      unpainted++;
      afterPaint((at) => (paints.push(at), unpainted--));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    probe.result = async () => {
      do await settled(() => paints.at(-1) ?? start);
      while (unpainted || !document.querySelector(goal));
      observer.disconnect();
      listening.abort();
      return { paints: paints.map((at) => (at - start) / 1000), size: traffic.bytes - bytes };
    };
  }

  // From pressing down to letting go: the frames in which the text of `region` is new.
  function film(region) {
    const text = () => document.querySelector(region).textContent;
    const paints = [], listening = new AbortController(), options = { capture: true, signal: listening.signal };
    let start, end, shown = text();
    const frame = () => {
      if (end) return listening.abort();
      if (shown !== (shown = text())) paints.push((performance.now() - start) / 1000);
      requestAnimationFrame(frame);
    };
    addEventListener("pointerdown", (event) => ((start = event.timeStamp), requestAnimationFrame(frame)), options);
    addEventListener("pointerup", () => (end = performance.now()), options);
    probe.result = async () => (await settled(), { paints, seconds: (end - start) / 1000 });
  }

  // The server draws ahead only for a slider that it is told is held.
  function emptyReels() {
    const bank = window.wordheft.banks.get("main");
    Object.defineProperty(bank, "held", { get: () => null, set() {} });
    window.wordheft.drawnAhead = null;
  }

  const probe = (window.probe = { settled, watch, film, emptyReels });
})();
