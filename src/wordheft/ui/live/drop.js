// Streamlit names an upload by its path in a chosen folder, which a browser may leave empty for a dropped one.
// The upload box has noted that path too, as "/letters/north/a.txt", or as "./a.txt" for a file by itself.
const chosenPath = (bus.chosenPath ??= Object.getOwnPropertyDescriptor(File.prototype, "webkitRelativePath").get);
Object.defineProperty(File.prototype, "webkitRelativePath", {
  get() {
    return chosenPath.call(this) || (this[STREAMLIT.droppedPath] ?? "").replace(/^\.?\//, "");
  },
});
