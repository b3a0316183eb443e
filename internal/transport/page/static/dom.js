// Making elements. Text only ever becomes text nodes.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    if (child) {
      made.append(child);
    }
  }
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new TypeError(`the page lacks #${id}`);
  }
  return found;
}

/** Says something to a screen reader. @param {string} text */
export function announce(text) {
  byId("announcer", HTMLOutputElement).value = text;
}

/** @param {string} tone @param {string} title @param {Child[]} details */
export function notice(tone, title, ...details) {
  const paragraphs = details.map((detail) => detail && element("p", {}, detail));
  return element("div", { className: `notice ${tone}` }, element("h2", {}, title), ...paragraphs);
}

/** @param {string} title @param {string} text @param {Child[]} actions */
export function emptyState(title, text, ...actions) {
  return element("div", { className: "empty" }, element("h2", {}, title), element("p", {}, text), ...actions);
}

/** @param {string} tone @param {string} text */
export const badge = (tone, text) => element("span", { className: `badge ${tone}` }, text);

/** A block of code with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const code = element("pre", { tabIndex: 0 }, text);
  const copy = element("button", { type: "button", className: "small", ariaLabel: `Copy: ${label}` }, "Copy");
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code); // without TLS, a browser offers the clipboard only to localhost
      copy.textContent = "Selected";
    }
    announce(copy.textContent);
  });
  copy.addEventListener("blur", () => copy.replaceChildren("Copy"));
  return element("div", { className: "copyable" }, element("div", { className: "row" }, hint(label), copy), code);
}

/** Tells the form around an element that its input has changed, as typing in it would. @param {Element} changed */
export function reportInput(changed) {
  changed.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} text @param {() => void} onclick @param {Partial<HTMLButtonElement>} [properties] */
export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, text);
}

/** @param {string} text */
export const hint = (text) => element("span", { className: "hint" }, text);
