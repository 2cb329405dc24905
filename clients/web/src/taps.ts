// Makes a tap act only on what the user saw before tapping.

const DOUBLE_TAP_MS = 350;
/** On a board each tap is a move, so a longer pause must separate two taps at one point. */
const BOARD_DOUBLE_TAP_MS = 600;
/** The time that a user needs to notice a change of the screen, and to stop a tap. */
export const REACTION_TIME_MS = 450;
const DOUBLE_TAP_PIXELS = 16;

let lastPointerType = "";
let boardChangeTimeMs = -Infinity;

/** Returns whether the latest input came from a finger or a pen, which cannot hover over a card. */
export const isTouchInput = () => lastPointerType === "touch" || lastPointerType === "pen";

/** Records that a board now shows another position. */
export function recordBoardChange(): void {
  boardChangeTimeMs = performance.now();
}

const isNear = (a: MouseEvent, b: MouseEvent) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < DOUBLE_TAP_PIXELS;

/** Returns whether `tap`, at the same point as `lastTap`, may have been aimed at what that one replaced. */
function isTooEarly(tap: MouseEvent, lastTap: MouseEvent): boolean {
  const target = tap.target as Element;
  const pauseMs = tap.timeStamp - lastTap.timeStamp;
  if (!target.closest("dialog, .board")?.matches(".board")) return pauseMs < DOUBLE_TAP_MS;
  return pauseMs < BOARD_DOUBLE_TAP_MS || tap.timeStamp - boardChangeTimeMs < REACTION_TIME_MS;
}

/**
 * Suppresses the later clicks of a burst at one point, which would hit whatever the first one rendered. A
 * control inside `[data-repeats]` accepts them if it got the first. Also suppresses the auto-repeat of Enter.
 */
export function ignoreDoubleTaps(): void {
  let lastTap: MouseEvent | undefined;
  let lastControl: Element | null = null;
  addEventListener(
    "click",
    (tap) => {
      const target = tap.target as Element;
      const isFromKeyboard = tap.detail === 0;
      if (isFromKeyboard || target.closest("label, input")) return;
      const control = target.closest("button, a");
      const isRepeat = control === lastControl && control?.closest("[data-repeats]");
      if (lastTap && !isRepeat && isNear(tap, lastTap) && isTooEarly(tap, lastTap)) {
        tap.preventDefault();
        tap.stopPropagation();
        // Outside a board the next tap is accepted, so that a fast user loses at most one.
        if (target.closest(".board")) lastTap = tap;
      } else [lastTap, lastControl] = [tap, control];
    },
    { capture: true },
  );
  addEventListener("pointermove", (event) => {
    if (lastTap && event.pointerType === "mouse" && !isNear(event, lastTap)) lastTap = undefined;
  });
  addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      lastPointerType = pointerType;
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => {
      lastPointerType = "";
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
    { capture: true },
  );
}
