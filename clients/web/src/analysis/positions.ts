// The positions of an analysis. The service computes each one by playing its move on its parent's game token.
import { type Signal, signal } from "@preact/signals";
import {
  type MoveNote,
  type NewGameRequest,
  NewGameRequestSchema,
  type NewGameResponse,
  type PlayTurnResponse,
} from "../api";
import { service } from "../service/client";
import { serviceLanguage } from "../service/language";
import { encodeMessage } from "../storage/format";
import { getLastMove, getParentLine, type Line, ROOT_LINE } from "./lines";

const MAX_CACHE_COUNT = 4;

export interface Position {
  /** As the seat that is to move sees it. */
  response: NewGameResponse | PlayTurnResponse;
  /** The move that led here and the seat that made it. Undefined in the starting position. */
  lastMove?: { note: MoveNote; seat: number };
}

/** The positions that follow from one starting position, with their texts in one language. */
export class PositionCache {
  // Each line has its own signal, so that loading one position does not render the moves of all others.
  private readonly signalsByLine = new Map<Line, Signal<Position | undefined>>();

  constructor(private readonly start: NewGameRequest) {}

  /** Returns the position after `line` if it is loaded. A component that calls it renders again on a load. */
  find(line: Line): Position | undefined {
    return this.getSignal(line).value;
  }

  /** Loads the positions up to the end of `line`, and returns the last, or undefined if a move is illegal. */
  async load(line: Line, abortSignal: AbortSignal): Promise<Position | undefined> {
    const cachedPosition = this.getSignal(line).peek();
    if (cachedPosition) return cachedPosition;
    const position = await this.fetchPosition(line, abortSignal);
    this.getSignal(line).value = position;
    return position;
  }

  private getSignal(line: Line): Signal<Position | undefined> {
    const positionSignal = this.signalsByLine.get(line) ?? signal<Position>();
    this.signalsByLine.set(line, positionSignal);
    return positionSignal;
  }

  private async fetchPosition(line: Line, signal: AbortSignal): Promise<Position | undefined> {
    if (line === ROOT_LINE) return { response: await service.newGame(this.start, { signal }) };
    const parent = (await this.load(getParentLine(line), signal))?.response;
    const note = parent?.moveNotes.find(({ text }) => text === getLastMove(line));
    if (!parent || !note) return undefined;
    const choice = { case: "text", value: note.text } as const;
    const response = await service.playTurn({ game: parent.game, choice }, { signal });
    return { response, lastMove: { note, seat: parent.seat ?? 0 } };
  }
}

const cachesByKey = new Map<string, PositionCache>();

/** Returns the cache of `start` in the current language. The least recently used caches are dropped. */
export function getPositionCache(start: NewGameRequest): PositionCache {
  const key = `${serviceLanguage.value} ${encodeMessage(NewGameRequestSchema, start)}`;
  const cache = cachesByKey.get(key) ?? new PositionCache(start);
  cachesByKey.delete(key);
  cachesByKey.set(key, cache);
  for (const oldKey of [...cachesByKey.keys()].slice(0, -MAX_CACHE_COUNT)) cachesByKey.delete(oldKey);
  return cache;
}
