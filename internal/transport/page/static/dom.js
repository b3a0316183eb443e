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

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} tone @param {string} title @param {Child[]} details */
export function notice(tone, title, ...details) {
  const paragraphs = details.map((detail) => detail && element("p", {}, ...(typeof detail === "string" ? withCode(detail) : [detail])));
  return element("div", { className: `notice ${tone}` }, element("h2", {}, title), ...paragraphs);
}

/** @param {string} title @param {string} text */
export function emptyState(title, text) {
  return element("div", { className: "empty" }, element("h2", {}, title), element("p", {}, text));
}

/** @param {string} tone @param {string} text */
export const badge = (tone, text) => element("span", { className: `badge ${tone}` }, text);

/** A block of code with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const code = element("pre", { tabIndex: 0 }, text);
  const button = element("button", { type: "button", className: "small", ariaLabel: `Copy: ${label}` }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code); // without TLS, a browser offers the clipboard only to localhost
      button.textContent = "Selected";
    }
    announce(button.textContent);
  });
  button.addEventListener("blur", () => button.replaceChildren("Copy"));
  const heading = element("div", { className: "row" }, element("span", { className: "hint" }, label), button);
  return element("div", { className: "copyable" }, heading, code);
}

// Backticks set code apart, but not within double quotes, where users' own text stands.
const quotedOrCode = /("(?:\\.|[^"\\])*"|`[^`]+`)/;
const isCode = (/** @type {string} */ part) => /^`[^`]+`$/.test(part);

/** @param {string} text */
export function codeIn(text) {
  const code = text.split(quotedOrCode).filter(isCode);
  return code.map((part) => part.slice(1, -1));
}

/** @param {string} text */
export function withCode(text) {
  return text.split(quotedOrCode).map((part) => (isCode(part) ? element("code", {}, part.slice(1, -1)) : part));
}
