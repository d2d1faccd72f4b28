// Times what happens in the page, on the page's own clock. Runs before any of the page's scripts.
(() => {
  const QUIET_MS = 200;
  const traffic = { isWaiting: false, heardAt: 0 };
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

  window.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", () => {
        traffic.isWaiting = false;
        traffic.heardAt = performance.now();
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
    document.querySelector('[data-test-script-state]:not([data-test-script-state="notRunning"])') ||
    document.querySelector('[data-testid="stSkeleton"], [data-testid="stVegaLiteChart"]:not(:has(svg, canvas))') ||
    [...(window.wordheft?.banks.values() ?? [])].some((bank) => bank.awaited);

  async function settled() {
    do {
      await sleep(50);
      await new Promise(afterPaint);
    } while (isBusy() || performance.now() - traffic.heardAt < QUIET_MS);
  }

  // Attributes count only in a chart; elsewhere they mark focus and staleness, not content.
  function changes(record, region) {
    const element = record.target instanceof Element ? record.target : record.target.parentElement;
    return element?.closest(region) && (record.type !== "attributes" || element.closest("svg"));
  }

  // From pressing down to letting go: the frames a second in which `region` has changed.
  function film(region) {
    const listening = new AbortController(), options = { capture: true, signal: listening.signal };
    let start, end, paints = 0, hasChanged = false;
    const observer = new MutationObserver((records) => (hasChanged ||= records.some((record) => changes(record, region))));
    observer.observe(document.querySelector(region), { subtree: true, childList: true, characterData: true, attributes: true });
    const frame = () => {
      if (end) return listening.abort(), observer.disconnect();
      paints += hasChanged;
      hasChanged = false;
      requestAnimationFrame(frame);
    };
    addEventListener("pointerdown", (event) => ((start = event.timeStamp), requestAnimationFrame(frame)), options);
    addEventListener("pointerup", () => (end = performance.now()), options);
    probe.result = async () => (await settled(), { rate: (paints * 1000) / (end - start) });
  }

  const probe = (window.probe = { settled, film });
})();
