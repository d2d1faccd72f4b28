// What the browser keeps: the key of this tab's session on the server, and a copy of its settings. The tab's own
// storage outlives a reload; the latest work also goes where a new tab can find it.
const OWN = "wordheft-tab";
const LATEST = "wordheft-latest";
const COOKIE_SECONDS = 365 * 24 * 3600;

// Storage may be full or forbidden. The work then lasts as long as the page does.
function stored(place, name) {
  try {
    return JSON.parse(window[place].getItem(name));
  } catch {
    return null;
  }
}

function store(place, name, value) {
  try {
    if (value) window[place].setItem(name, JSON.stringify(value));
    else window[place].removeItem(name);
  } catch {}
}

class Keeper {
  own = stored("sessionStorage", OWN);

  constructor(cookie) {
    this.cookie = cookie;
    // A duplicated tab inherits the storage of one that is still open, and must not take its session.
    if (this.own?.isOpen) this.own.isCopy = true;
    this.save(true);
    addEventListener("pagehide", () => this.save(false));
    addEventListener("pageshow", () => this.save(true));
  }

  get latest() {
    return stored("localStorage", LATEST);
  }

  save(isOpen) {
    if (this.own) store("sessionStorage", OWN, { ...this.own, isOpen });
  }

  keep({ key, copy, hasWork, isAfresh }) {
    if (!copy || (key === this.own?.key && copy === this.own.copy && hasWork === this.own.hasWork)) return;
    if (key !== this.own?.key) {
      document.cookie = `${this.cookie}=1; path=/; max-age=${COOKIE_SECONDS}; samesite=strict`;
      if (isAfresh) store("localStorage", LATEST, null);
    }
    this.own = { key, copy, hasWork };
    this.save(true);
    if (hasWork) store("localStorage", LATEST, this.own);
  }
}
