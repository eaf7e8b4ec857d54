import type { Terminal } from "@xterm/xterm";

/** The content security policy blocks the `<style>` elements of xterm.js, so their rules are copied into an adopted sheet. */
export function adoptStyles(element: HTMLElement): () => void {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const isStyle = (node: Node) => node instanceof HTMLStyleElement;
  const watch = new MutationObserver((changes) => {
    if (!changes.some(({ target, addedNodes }) => isStyle(target) || [...addedNodes].some(isStyle))) return;
    sheet.replaceSync([...element.querySelectorAll("style")].map((style) => style.textContent).join("\n"));
  });
  watch.observe(element, { childList: true, subtree: true });
  return () => {
    watch.disconnect();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** Gives the terminal the colours and the font of `place`, now and whenever the theme changes. */
export function followTheme(terminal: Terminal, place: HTMLElement): () => void {
  const apply = () => {
    const { color, backgroundColor, fontFamily, caretColor } = getComputedStyle(place);
    terminal.options.fontFamily = fontFamily;
    terminal.options.theme = {
      foreground: color,
      background: backgroundColor,
      cursor: color,
      cursorAccent: backgroundColor,
      selectionBackground: caretColor,
    };
  };
  apply();
  const [listening, chosen] = [new AbortController(), new MutationObserver(apply)];
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply, listening);
  chosen.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    listening.abort();
    chosen.disconnect();
  };
}
