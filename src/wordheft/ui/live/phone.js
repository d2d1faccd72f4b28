const PHONE = matchMedia("(max-width: 768px)");

// On a phone the sidebar covers the page, so the main sliders stand at the foot of the screen, below their list.
function placeFor(parent, isDocked) {
  if (!isDocked || !PHONE.matches) return parent;
  const app = document.querySelector(STREAMLIT.app);
  return app.querySelector(".wh-dock") ?? app.appendChild(Object.assign(document.createElement("div"), { className: "wh-dock" }));
}

// A new step, page or upload would else open below the fold, or behind the sidebar.
function followContent() {
  let shown;
  listen("content", ({ content }) => {
    if (PHONE.matches && shown && content && content !== shown) {
      document.querySelector(STREAMLIT.closeSidebar)?.click();
      document.querySelector(STREAMLIT.main).scrollTo(0, 0);
    }
    shown = content ?? shown;
  });
}
