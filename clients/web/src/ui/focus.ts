const FALLBACK_SELECTORS = [".tools .primary", ".forest button", ".side", "h1"];

/** Focuses `element` or, if it is no longer in the document, the screen's likeliest next control. */
export function restoreFocus(element?: HTMLElement): void {
  const fallbacks = FALLBACK_SELECTORS.map((selector) => document.querySelector<HTMLElement>(selector));
  [element, ...fallbacks].find((candidate) => candidate?.isConnected)?.focus({ preventScroll: true });
}
