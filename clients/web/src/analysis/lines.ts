// The tree of variations, as a list of lines. It has no game rules.

/** The canonical texts of the moves from the starting position to a node, each after a separator. */
export type Line = string;

export const ROOT_LINE: Line = "";
export const MOVE_SEPARATOR = "/";

export const appendMove = (line: Line, moveText: string): Line => line + MOVE_SEPARATOR + moveText;
export const getParentLine = (line: Line): Line =>
  line.slice(0, Math.max(0, line.lastIndexOf(MOVE_SEPARATOR)));
export const getLastMove = (line: Line) => line.slice(line.lastIndexOf(MOVE_SEPARATOR) + 1);
export const countMoves = (line: Line) => line.split(MOVE_SEPARATOR).length - 1;

/** Returns whether `line` is `ancestor` or continues it. */
export const startsWithLine = (line: Line, ancestor: Line) =>
  line === ancestor || line.startsWith(ancestor + MOVE_SEPARATOR);

/** Returns the lines from the first move of `line` up to `line` itself. */
export const listPathLines = (line: Line): Line[] =>
  line === ROOT_LINE ? [] : [...listPathLines(getParentLine(line)), line];

/**
 * Returns a function that lists the children of a line. In `lines` a parent precedes its children, and the
 * first child is the main line.
 */
export function indexChildren(lines: Line[]): (parent: Line) => Line[] {
  const childrenByParent = new Map<Line, Line[]>();
  const listChildren = (parent: Line) => childrenByParent.get(parent) ?? [];
  for (const line of lines)
    childrenByParent.set(getParentLine(line), [...listChildren(getParentLine(line)), line]);
  return listChildren;
}

/** Returns `line` continued by the first child at each move. */
export function followMainLine(listChildren: (parent: Line) => Line[], line: Line): Line {
  const [child] = listChildren(line);
  return child ? followMainLine(listChildren, child) : line;
}

/** Returns `lines` followed by those of `addedLines` that it lacks. */
export const mergeLines = (lines: Line[], addedLines: Line[]) => [...new Set([...lines, ...addedLines])];

/** Returns `lines` reordered so that `line` is on the main line. */
export const promoteLine = (lines: Line[], line: Line) => mergeLines(listPathLines(line), lines);

/** Returns `lines` without `line` and its continuations. */
export const removeLine = (lines: Line[], line: Line) =>
  lines.filter((other) => !startsWithLine(other, line));
