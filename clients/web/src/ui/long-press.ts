const LONG_PRESS_MS = 450;
const MAX_DRIFT_PIXELS = 10;

/** Suppresses the click and the context menu that end the current press. */
function suppressRestOfPress(): void {
  const controller = new AbortController();
  const options = { capture: true, signal: controller.signal };
  const suppressEvent = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  for (const name of ["click", "contextmenu"]) addEventListener(name, suppressEvent, options);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => controller.abort(), options);
}

/**
 * Returns the event handlers that call `action` on a long press, a right click or the context menu key.
 * Safari on iOS sends no `contextmenu` event, so a timer detects the long press.
 */
export function createLongPressHandlers(action: () => void) {
  const onPointerDown = (press: PointerEvent) => {
    if (press.pointerType === "mouse") return;
    const controller = new AbortController();
    const options = { signal: controller.signal };
    const cancelPress = () => {
      clearTimeout(timer);
      controller.abort();
    };
    const completePress = () => {
      cancelPress();
      suppressRestOfPress();
      action();
    };
    const timer = setTimeout(completePress, LONG_PRESS_MS);
    const cancelOnDrift = ({ clientX, clientY }: PointerEvent) =>
      Math.hypot(clientX - press.clientX, clientY - press.clientY) > MAX_DRIFT_PIXELS && cancelPress();
    addEventListener("pointermove", cancelOnDrift, options);
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, cancelPress, options);
  };
  const onContextMenu = (event: MouseEvent) => {
    event.preventDefault();
    action();
  };
  return { onPointerDown, onContextMenu };
}
