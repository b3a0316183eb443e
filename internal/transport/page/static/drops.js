// Files that are dropped anywhere on the page. Left alone, a browser would open them, and lose the input.

/** @typedef {import("./side.js").Side} Side */

/** @param {Side[]} sides @param {Side} usual takes what is dropped on no side */
export function acceptDrops(sides, usual) {
  /** @param {DragEvent} event */
  const sideAt = ({ target }) =>
    sides.find(({ element }) => target instanceof Node && element.contains(target)) ?? usual;
  /** @param {Side} [chosen] */
  const highlight = (chosen) => {
    for (const side of sides) {
      side.element.classList.toggle("dragging", side === chosen);
    }
  };
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      highlight(sideAt(event));
    }
  });
  addEventListener("dragleave", () => highlight());
  addEventListener("drop", (event) => {
    highlight();
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      sideAt(event).addDropped(event.dataTransfer);
      location.hash = "files";
    }
  });
}
