import { useRef, useState } from "preact/hooks";
import type { MoveOption } from "../board/legal-moves";
import { useAbortSignal } from "../service/hooks";
import { clearRpcError, runWithRetry } from "../service/rpc-error";

/**
 * Runs at most one task at a time, such as playing a move, and drops its retries when `gameToken` changes.
 * `pendingTask` is defined while one runs, and holds its move, if any.
 */
export function useTurnTask(gameToken: string) {
  const [pendingTask, setPendingTask] = useState<{ option?: MoveOption }>();
  const isRunning = useRef(false);
  const abortSignal = useAbortSignal([gameToken]);

  function runTask(task: () => Promise<void>, option?: MoveOption): void {
    clearRpcError();
    runWithRetry(async () => {
      if (isRunning.current) return;
      isRunning.current = true;
      setPendingTask({ option });
      await task().finally(() => {
        isRunning.current = false;
        setPendingTask(undefined);
      });
    }, abortSignal);
  }

  return { pendingTask, runTask };
}
