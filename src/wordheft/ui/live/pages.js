// The bar asks for a page in turn with everything else that the user does. Left to Streamlit, the server could not
// tell its click from a late message that still names the page before.
function reportChosenPages(post) {
  addEventListener("click", (event) => {
    const link = event.target.closest?.(STREAMLIT.pageLink);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    post({ kind: "page", name: link.pathname.split("/").pop() });
    // On a phone the sidebar covers the page, and holds the list of pages too.
    if (PHONE.matches) document.querySelector(STREAMLIT.closeSidebar)?.click();
  }, true);
}
