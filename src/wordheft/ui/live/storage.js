// What the browser keeps. A cookie holds the secret to which its projects belong, and the tab's own storage says
// which session and project it shows. Of temporary work there is also a copy of the settings, packed as a link is.
const OWN = "wordheft-tab";
const COPY = "wordheft-copy-";
const MATHS = "wordheft-shows-maths-v1";
const MOST_COPIES = 20;

// Storage may be full or forbidden. What it would hold then lasts as long as the page does.
function tried(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const stored = (place, name) => tried(() => JSON.parse(window[place].getItem(name)));
const store = (place, name, value) =>
  tried(() => (value ? window[place].setItem(name, JSON.stringify(value)) : window[place].removeItem(name)));

// The release with link 2 had a copy in each tab, and one of the latest work, both under a session's key.
function migrate(place, name) {
  const old = stored(place, name);
  if (old?.hasWork === undefined) return;
  const project = old.hasWork ? old.key.toLowerCase().replace(/[^a-z0-9]/g, "").slice(0, 16) : null;
  if (project) store("localStorage", COPY + project, { copy: old.copy, at: Date.now() / 1000 });
  store(place, name, name === OWN && { key: old.key, project, copy: project ? null : old.copy });
}

class Keeper {
  constructor(cookie) {
    this.cookie = cookie;
    migrate("localStorage", "wordheft-latest");
    migrate("sessionStorage", OWN);
    this.own = stored("sessionStorage", OWN);
    // A duplicated tab inherits the storage of one that is still open, and must not take its session.
    if (this.own?.isOpen) this.own.isCopy = true;
    this.save(true);
    // Back may show a page as it was left, though its project has since been deleted.
    addEventListener("pagehide", ({ persisted }) => {
      this.save(false);
      document.body.hidden = persisted;
    });
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  get secretInCookie() {
    return tried(() => document.cookie.match(`(?:^|; )${this.cookie}=([\\w-]+)`)[1]);
  }

  get secret() {
    return this.secretInCookie ?? this.own?.secret;
  }

  // The latest first.
  get copies() {
    const names = (tried(() => Object.keys(localStorage)) ?? []).filter((name) => name.startsWith(COPY));
    const copies = names.map((name) => ({ ...stored("localStorage", name), id: name.slice(COPY.length) }));
    return copies.filter(({ copy }) => copy).sort((a, b) => b.at - a.at);
  }

  get showsMaths() {
    return stored("localStorage", MATHS) === true;
  }

  save(isOpen) {
    if (this.own) store("sessionStorage", OWN, { ...this.own, isOpen });
  }

  keep({ key, secret, project, link: copy, spentCopies, clearing, showsMaths }) {
    // Only a change, so that an idle tab does not overrule the latest choice in another.
    if (showsMaths !== (this.toldMaths ?? showsMaths)) store("localStorage", MATHS, showsMaths);
    this.toldMaths = showsMaths;
    if (key !== this.own?.key || project !== this.own.project || !this.isRenewed) this.keepSecret(secret);
    const drop = (ids) => ids.forEach((id) => store("localStorage", COPY + id, null));
    if (clearing && clearing !== this.clearing) drop(this.copies.map(({ id }) => id));
    this.clearing = clearing;
    drop(spentCopies);
    if (project && copy && copy !== stored("localStorage", COPY + project)?.copy) {
      store("localStorage", COPY + project, { copy, at: Date.now() / 1000 });
      drop(this.copies.slice(MOST_COPIES).map(({ id }) => id));
    }
    this.own = { key, secret, project, copy: project ? null : copy };
    this.save(true);
  }

  // The server sets the cookie again, to last. Safari drops one that a script has set after a week without a visit.
  keepSecret(secret) {
    if (!this.secretInCookie) tried(() => (document.cookie = `${this.cookie}=${secret}; path=/; samesite=lax`));
    this.isRenewed = true;
    fetch(STREAMLIT.health, { cache: "no-store" }).catch(() => (this.isRenewed = false));
  }
}
