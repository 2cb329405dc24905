import { useEffect, useMemo, useState } from "preact/hooks";
import { serviceLanguage } from "./language";
import { runWithRetry } from "./rpc-error";

/** Runs `call` whenever `dependencies` or the language change, and aborts the previous call. */
export function useRpcEffect(call: (signal: AbortSignal) => Promise<unknown>, dependencies: unknown[]): void {
  useEffect(() => {
    const controller = new AbortController();
    runWithRetry(() => call(controller.signal), controller.signal, true);
    return () => controller.abort();
  }, [...dependencies, serviceLanguage.value]);
}

/**
 * Runs `call` like `useRpcEffect`. Returns the latest response, and whether it belongs to the current
 * `dependencies`.
 */
export function useRpcResponse<T>(
  call: (signal: AbortSignal) => Promise<T>,
  dependencies: unknown[],
): [T | undefined, boolean] {
  const requestKey = useMemo(() => ({}), dependencies);
  const [latestResult, setLatestResult] = useState<{ requestKey: object; response: T }>();
  useRpcEffect(
    async (signal) => {
      const response = await call(signal);
      if (!signal.aborted) setLatestResult({ requestKey, response });
    },
    [requestKey],
  );
  return [latestResult?.response, latestResult?.requestKey === requestKey];
}

/** Returns a signal that aborts when `dependencies` change or the component unmounts. */
export function useAbortSignal(dependencies: unknown[]): AbortSignal {
  const controller = useMemo(() => new AbortController(), dependencies);
  useEffect(() => () => controller.abort(), [controller]);
  return controller.signal;
}
