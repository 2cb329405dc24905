import { useLayoutEffect, useRef } from "preact/hooks";
import { REACTION_TIME_MS } from "../taps";

/** The `data-key` and vertical extent of each row, relative to the list, from `timeMs` on. */
interface RowLayout {
  timeMs: number;
  rows: { key?: string; top: number; bottom: number }[];
}

/**
 * Records the layouts of a list whose rows move by themselves. `wasRowSeen` returns whether the row `key`
 * was already at the point of `tap` when the user decided to tap.
 */
export function useSeenRows() {
  const listRef = useRef<HTMLOListElement>(null);
  const layouts = useRef<RowLayout[]>([]);
  const getListTop = () => listRef.current?.getBoundingClientRect().top ?? 0;
  useLayoutEffect(() => {
    const listTop = getListTop();
    const rows = [...(listRef.current?.querySelectorAll("li") ?? [])].map((row) => {
      const { top, bottom } = row.getBoundingClientRect();
      return { key: row.dataset.key, top: top - listTop, bottom: bottom - listTop };
    });
    if (rows.length) layouts.current.push({ timeMs: performance.now(), rows });
  });

  function wasRowSeen(key: string, tap: MouseEvent): boolean {
    const isFromKeyboard = tap.detail === 0;
    const seenLayout =
      layouts.current.findLast(({ timeMs }) => timeMs <= tap.timeStamp - REACTION_TIME_MS) ??
      layouts.current[0];
    const y = tap.clientY - getListTop();
    const seenRow = seenLayout?.rows.find(({ top, bottom }) => top <= y && y <= bottom);
    return isFromKeyboard || !seenRow || seenRow.key === key;
  }

  return { listRef, wasRowSeen };
}
