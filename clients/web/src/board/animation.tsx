import { Component, type ComponentChildren, createRef } from "preact";
import type { Event, View } from "../api";
import { settings } from "../storage/store";
import { type CardAnimation, listCardAnimations } from "./card-animations";

const EVENT_DURATION_MS_BY_SPEED = { calm: 1200, brisk: 640, instant: 0 };
// The first two are fractions of an event's duration.
const CARD_DURATION_FRACTION = 0.55;
const TURN_END_DELAY_FRACTION = 0.45;
const CLONE_FINAL_SCALE = 0.6;
const reducedMotionQuery = matchMedia("(prefers-reduced-motion: reduce)");

/** Returns the duration of one event's animation in milliseconds, or 0 if animation is off. */
export const getEventDurationMs = () =>
  reducedMotionQuery.matches ? 0 : EVENT_DURATION_MS_BY_SPEED[settings.value.pace];

type AnchorMap = Map<string, { element: HTMLElement; box: DOMRect }>;

/** Returns the element and bounding box of each anchor in `board`. `shouldClone` copies the elements. */
function measureAnchors(board: HTMLElement, shouldClone: boolean): AnchorMap {
  const anchors: AnchorMap = new Map();
  for (const element of board.querySelectorAll<HTMLElement>("[data-anchor]"))
    anchors.set(element.dataset.anchor ?? "", {
      element: shouldClone ? (element.cloneNode(true) as HTMLElement) : element,
      box: element.getBoundingClientRect(),
    });
  return anchors;
}

/** Returns the CSS transform that centers an element at `box` on `targetBox` and scales it by `scale`. */
function computeTransform(box: DOMRect, targetBox: DOMRect, scale: number): string {
  const offsetX = targetBox.x + targetBox.width / 2 - box.x - box.width / 2;
  const offsetY = targetBox.y + targetBox.height / 2 - box.y - box.height / 2;
  return `translate(${offsetX}px, ${offsetY}px) scale(${scale})`;
}

/** Animates one card from its anchor in `previousAnchors` to its anchor in `currentAnchors`. */
function playCardAnimation(
  { from, to, stage }: CardAnimation,
  previousAnchors: AnchorMap,
  currentAnchors: AnchorMap,
  eventDurationMs: number,
): void {
  const source = previousAnchors.get(from);
  const target = to.map((anchor) => currentAnchors.get(anchor)).find(Boolean);
  if (!source || !target) return;
  const timing = {
    duration: CARD_DURATION_FRACTION * eventDurationMs,
    delay: stage === "move" ? 0 : TURN_END_DELAY_FRACTION * eventDurationMs,
    easing: "cubic-bezier(.3,0,.2,1)",
  };

  if (target.element.matches(".card:not(.placeholder)")) {
    const transform = computeTransform(target.box, source.box, source.box.width / target.box.width);
    const startKeyframe = { transform, zIndex: stage === "move" ? 4 : 3, opacity: from === "deck" ? 0 : 1 };
    target.element.animate([startKeyframe, { transform: "none", zIndex: startKeyframe.zIndex }], {
      ...timing,
      fill: "backwards",
    });
    return;
  }
  // The card has no element after the update, so a clone of its previous element is animated.
  const clone = source.element;
  const { x, y, width } = source.box;
  clone.classList.add("clone");
  Object.assign(clone.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  // A modal dialog covers everything outside it.
  (target.element.closest("dialog") ?? document.body).append(clone);
  const keyframes = [
    {},
    { opacity: 1, offset: 0.8 },
    { transform: computeTransform(source.box, target.box, CLONE_FINAL_SCALE), opacity: 0 },
  ];
  clone.animate(keyframes, timing).onfinish = () => clone.remove();
}

interface AnimatedBoardProps {
  view: View;
  /** The event that led from the previous `view` to this one. */
  event?: Event;
  isBusy: boolean;
  /** Whether a card is selected, so that a quick second tap on it must count. */
  hasSelection: boolean;
  children: ComponentChildren;
}

/** Animates the cards from their positions in the previous `view` to those in the current one. */
export class AnimatedBoard extends Component<AnimatedBoardProps> {
  private readonly boardRef = createRef<HTMLDivElement>();

  override getSnapshotBeforeUpdate(previousProps: AnimatedBoardProps): AnchorMap | undefined {
    const board = this.boardRef.current;
    if (!board || previousProps.view === this.props.view) return undefined;
    for (const animation of board.getAnimations({ subtree: true })) animation.cancel();
    return this.props.event && getEventDurationMs() ? measureAnchors(board, true) : undefined;
  }

  override componentDidUpdate(
    previousProps: AnimatedBoardProps,
    _: unknown,
    previousAnchors: AnchorMap | undefined,
  ): void {
    const { event, view } = this.props;
    if (!previousAnchors || !event || !this.boardRef.current) return;
    const currentAnchors = measureAnchors(this.boardRef.current, false);
    for (const cardAnimation of listCardAnimations(event, previousProps.view, view))
      playCardAnimation(cardAnimation, previousAnchors, currentAnchors, getEventDurationMs());
  }

  override render({ isBusy, hasSelection, children }: AnimatedBoardProps) {
    return (
      <div class="board" ref={this.boardRef} aria-busy={isBusy} data-repeats={hasSelection || undefined}>
        {children}
      </div>
    );
  }
}
