// The place beside a form where its result stands. This is the one place that ties a result to its input.

import { announce, button, byId, element, notice } from "./dom.js";
import { failureView } from "./failure.js";

/**
 * A task reads its input from the form each time that it runs.
 * @typedef {(signal: AbortSignal) => Promise<Node[]>} Task
 */

/** Any change in the form ends the running task, and takes away its result, or its offer to try again. */
export class Area {
  #running = new AbortController();
  #home;

  /**
   * @param {string} id
   * @param {HTMLFormElement} form
   * @param {() => Node[]} idleView gives what stands there while there is no result
   * @param {HTMLElement} [home] a field that keeps the focus, since its user may still be typing when a result comes
   */
  constructor(id, form, idleView, home) {
    this.element = byId(id, HTMLElement);
    this.#home = home;
    form.addEventListener("input", () => this.#replace(idleView()));
    this.#replace(idleView());
  }

  /** @param {string} activity @param {Task} task */
  async run(activity, task) {
    const again = () => void this.run(activity, task);
    const cancel = () => this.#conclude([notice("info", "Cancelled", button("Try again", again))], true);
    const spinner = element("div", { className: "spinner" });
    const waiting = element("div", { className: "empty waiting" }, spinner, element("p", {}, activity));
    waiting.append(button("Cancel", cancel));
    this.#replace([waiting]);
    this.element.ariaBusy = "true";
    if (!this.#home) {
      this.#bringIntoView();
    }
    const { signal } = this.#running;
    const focusedAtStart = document.activeElement;
    const nodes = await task(signal).catch((error) => (signal.aborted ? [] : [failureView(error, again)]));
    if (!signal.aborted) {
      this.#conclude(nodes, document.activeElement === focusedAtStart);
    }
  }

  /** @param {Node[]} nodes */
  #replace(nodes) {
    this.#running.abort();
    this.#running = new AbortController();
    if (this.element.contains(document.activeElement)) {
      (this.#home ?? this.element).focus({ preventScroll: true }); // what has the focus is about to go
    }
    this.element.ariaBusy = "false";
    this.element.replaceChildren(...nodes);
  }

  /** @param {Node[]} nodes @param {boolean} mayMoveFocus */
  #conclude(nodes, mayMoveFocus) {
    this.#replace(nodes);
    const first = this.element.firstElementChild;
    announce((first?.querySelector("h2") ?? first)?.textContent ?? "");
    if (this.#home) {
      return;
    }
    this.#bringIntoView();
    if (mayMoveFocus) {
      (this.element.querySelector("input") ?? this.element).focus({ preventScroll: true });
    }
  }

  /** On a phone the area lies below its form, and on a wide screen its top may be above a long form's buttons. */
  #bringIntoView() {
    const { top } = this.element.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) {
      this.element.scrollIntoView({ block: "start" });
    }
  }
}
