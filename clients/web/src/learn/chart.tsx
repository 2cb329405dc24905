export interface Point {
  /** `x` and `y` range from 0 to 1, with the origin at the bottom left. */
  x: number;
  y: number;
  /** The CSS class of the point's marker. Without it, no marker is drawn. */
  markerClass?: string;
}

interface ChartProps {
  label: string;
  /** Small text above the plot, for layouts without space for a heading. */
  caption?: string;
  points: Point[];
  axisLabels: [bottom: string, middle: string, top: string];
  gridLines: { y: number; name?: string }[];
  cursorX?: number;
  onPick?: (x: number) => void;
}

const toCssPercent = (fraction: number) => `${(100 * fraction).toFixed(2)}%`;

/** Draws `points` as a line chart. `onPick` receives the x, from 0 to 1, of a press or drag. */
export function Chart({ label, caption, points, axisLabels, gridLines, cursorX, onPick }: ChartProps) {
  const polylinePoints = points.map(({ x, y }) => `${x},${1 - y}`).join(" ");
  const handlePointer = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    if (event.buttons) onPick?.(Math.min(1, Math.max(0, (event.clientX - left) / width)));
  };
  return (
    <div class="chart" role="img" aria-label={label}>
      <div class="axis-labels">
        {axisLabels.map((text, i) => (
          <span key={i}>{text}</span>
        ))}
      </div>
      <svg
        aria-hidden="true"
        class={onPick ? "pickable" : ""}
        onPointerDown={handlePointer}
        onPointerMove={handlePointer}
      >
        <svg aria-hidden="true" viewBox="0 0 1 1" preserveAspectRatio="none">
          {points.length > 1 && (
            <polygon points={`${points[0]?.x},1 ${polylinePoints} ${points.at(-1)?.x},1`} />
          )}
          <polyline points={polylinePoints} />
        </svg>
        {gridLines.map(({ y, name }) => (
          <g key={y} class="grid-line">
            <line x1="0" x2="100%" y1={toCssPercent(1 - y)} y2={toCssPercent(1 - y)} />
            <text x="4" y={toCssPercent(1 - y)} dy="-3">
              {name}
            </text>
          </g>
        ))}
        <text x="50%" y="-4" text-anchor="middle">
          {caption}
        </text>
        {cursorX !== undefined && (
          <line class="cursor" x1={toCssPercent(cursorX)} x2={toCssPercent(cursorX)} y1="0" y2="100%" />
        )}
        {points.map(
          ({ x, y, markerClass }, i) =>
            markerClass && (
              <circle key={i} class={markerClass} cx={toCssPercent(x)} cy={toCssPercent(1 - y)} r="4.5" />
            ),
        )}
      </svg>
    </div>
  );
}
