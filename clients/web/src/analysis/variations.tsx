import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Thumbnails } from "../board/card";
import { translate } from "../i18n";
import { Button } from "../ui/buttons";
import { countMoves, type Line, ROOT_LINE } from "./lines";
import { getSeatNames } from "./names";
import type { AnalysisEditor } from "./use-analysis";

/** Shows the last move of `line`: its number in its seat's color, its cards and its description. */
export function MoveLabel({ editor, line }: { editor: AnalysisEditor; line: Line }) {
  if (line === ROOT_LINE) return <span>{translate("analysis.starting_position")}</span>;
  const { note, seat } = editor.positions.find(line)?.lastMove ?? {};
  const { taken = [], spent = [] } = note?.effect ?? {};
  return (
    <>
      <b class="seat-number" data-seat={seat}>
        {countMoves(line)}
      </b>
      <Thumbnails cards={(taken.length ? taken : spent).slice(0, 1)} />
      {seat !== undefined && (
        <span class="visually-hidden">{getSeatNames(editor.analysis.start)[seat]}: </span>
      )}
      <span class="sentence">{note?.description ?? "…"}</span>
    </>
  );
}

/** Shows a button that selects `line`. */
export function MoveButton({
  editor,
  line,
  onSelect,
}: {
  editor: AnalysisEditor;
  line: Line;
  onSelect?: () => void;
}) {
  const handleClick = () => {
    editor.selectLine(line);
    onSelect?.();
  };
  return (
    <button
      type="button"
      class="move-row"
      aria-current={line === editor.analysis.currentLine}
      onClick={handleClick}
    >
      <MoveLabel editor={editor} line={line} />
    </button>
  );
}

/** Shows all variations of `editor`, each indented after the move that it replaces, and their controls. */
export function Variations({ editor, onSelect }: { editor: AnalysisEditor; onSelect?: () => void }) {
  const { currentLine, lines } = editor.analysis;
  const treeRef = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // A dialog has no layout until its own effect has opened it.
    queueMicrotask(() => {
      const tree = treeRef.current;
      const row = tree?.querySelector<HTMLElement>('[aria-current="true"]');
      if (!tree || !row) return;
      const offset = row.offsetTop - tree.scrollTop;
      if (offset < 0 || offset + row.offsetHeight > tree.clientHeight)
        tree.scrollTop = row.offsetTop - tree.clientHeight / 2;
    });
  }, [currentLine]);

  const renderMove = (line: Line, alternatives: Line[] = []) => (
    <li key={line}>
      <MoveButton {...{ editor, line, onSelect }} />
      {alternatives.map((alternative) => (
        <ol key={alternative} class="variation">
          {renderLine(alternative)}
        </ol>
      ))}
    </li>
  );
  function renderLine(firstLine: Line): ComponentChildren {
    const rows = [renderMove(firstLine)];
    let [line, ...alternatives] = editor.listChildren(firstLine);
    while (line !== undefined) {
      rows.push(renderMove(line, alternatives));
      [line, ...alternatives] = editor.listChildren(line);
    }
    return rows;
  }
  return (
    <div class="variations">
      <ol ref={treeRef} class="tree" aria-label={translate("analysis.variations")}>
        {renderLine(ROOT_LINE)}
      </ol>
      {lines.length ? (
        <div class="row">
          <Button disabled={editor.isMainLine} onClick={editor.promoteCurrentLine}>
            {translate("analysis.promote")}
          </Button>
          <Button
            icon="trash"
            disabled={currentLine === ROOT_LINE}
            onClick={() => {
              editor.deleteCurrentLine();
              onSelect?.();
            }}
          >
            {translate("analysis.delete_line")}
          </Button>
        </div>
      ) : (
        <p class="muted">{translate("analysis.no_moves")}</p>
      )}
    </div>
  );
}
