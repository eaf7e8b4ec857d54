// Functions that run inside the page. They can use nothing from around them.

/** Names and texts match in part when they are strings. A pattern arrives as `{ source, flags }`. */
export function query({ role, name, text, css, ...states }, within) {
  const root = within ?? document.body;
  const library = window.TestingLibraryDom;
  const matches = (wanted) => (found) =>
    wanted.source === undefined
      ? found.includes(wanted)
      : new RegExp(wanted.source, wanted.flags).test(found);
  const says = (element) => matches(text)((element.innerText ?? "").replace(/\s+/g, " "));
  const shown = (element) =>
    element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

  if (role) {
    const byName = (name) => library.queryAllByRole(root, role, { ...states, name });
    const exact = typeof name === "string" ? byName(name) : [];
    const found = exact.length > 0 ? exact : byName(name ? matches(name) : undefined);
    return found.filter((element) => !text || says(element));
  }
  if (css)
    return [...root.querySelectorAll(css)].filter((element) => shown(element) && (!text || says(element)));
  if (name) return library.queryAllByLabelText(root, matches(name)).filter(shown);
  const innermost = (element) => {
    if (!says(element)) return [];
    const inner = [...element.children].filter((child) => !child.matches("script, style")).flatMap(innermost);
    return inner.length > 0 ? inner : [element].filter(shown);
  };
  return innermost(root);
}

/** Counts the keys that the page has seen, so that a test goes on only once its key has arrived. */
export function countKeys() {
  window.keysSeen = 0;
  const count = ({ code }) => {
    if (!/^(Shift|Control|Alt|Meta|OS)/.test(code)) window.keysSeen += 1;
  };
  window.addEventListener("keydown", count, true);
}

export function twoFrames() {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}

export function replaceText(field, text) {
  field.focus();
  field.select();
  if (field.value !== text) document.execCommand(text ? "insertText" : "delete", false, text);
  // The command's own answer does not say that the text is in. A field may change it, so only emptiness counts.
  return (field.value === "") === (text === "");
}

/** It is enabled, its ask is armed, nothing covers it, and it has stood still for a moment. */
export async function isClickable(element) {
  if (element.matches(":disabled") || element.closest("[data-armed=false]")) return false;
  element.scrollIntoView({ block: "nearest" });
  const before = JSON.stringify(element.getBoundingClientRect());
  await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 100));
  const { x, y, width, height } = element.getClientRects()[0] ?? {};
  return (
    JSON.stringify(element.getBoundingClientRect()) === before &&
    width > 0 &&
    element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
  );
}

/** Watches the next click. It has hit only if it gets past the page's own guards, to the element itself. */
export function aim(element) {
  window.aiming?.abort();
  window.aiming = new AbortController();
  const options = { capture: true, signal: window.aiming.signal };
  window.hit = new Promise((resolve) => {
    // A menu opens on the way down, and then covers its button.
    element.addEventListener(
      element.hasAttribute("aria-haspopup") ? "mousedown" : "click",
      () => resolve(true),
      options,
    );
    addEventListener("mouseup", () => setTimeout(() => resolve(false), 100), options);
  });
}

export function hitOrMissed() {
  return Promise.race([window.hit, new Promise((resolve) => setTimeout(() => resolve(false), 10_000))]);
}

export async function seriousFindings() {
  const { violations } = await window.axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`),
    );
}
