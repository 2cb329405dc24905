import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Returns the key of `event`. The digit row, as on AZERTY, and non-Latin letters go by the physical key. */
function getKeyName({ code, key }: KeyboardEvent): string {
  if (code.startsWith("Digit")) return code.slice("Digit".length);
  return code.startsWith("Key") && !/^[a-z]$/i.test(key) ? code.slice("Key".length) : key;
}

/**
 * Binds `actionsByKey`, keyed by lower-case key name, unless a field has the focus or a dialog other than
 * that of `dialogRef` is open.
 */
export function useKeyboardShortcuts(
  actionsByKey: Record<string, () => unknown>,
  dialogRef?: RefObject<HTMLElement | null>,
): void {
  useLayoutEffect(() => {
    const handleKeyDown = (event: KeyboardEvent) => {
      const isFormField =
        event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
      const isSuspended =
        isFormField ||
        [...document.querySelectorAll("dialog[open]")].some((dialog) => dialog !== dialogRef?.current);
      const isAutoRepeat = event.repeat && !event.key.startsWith("Arrow");
      if (isSuspended || isAutoRepeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const action = actionsByKey[getKeyName(event).toLowerCase()];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  });
}
