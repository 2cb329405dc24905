import { Code, ConnectError } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { translate } from "../i18n";
import { getErrorCause, getErrorReason } from "./client";
import { capitalize } from "./info";
import { serviceLanguage } from "./language";

/** A failure to show to the user, with the failed tasks that can be retried. */
export interface RpcError {
  kind: "unavailable" | "busy" | "unauthenticated" | "rejected";
  message: string;
  retries: { run: () => void; isQuery: boolean }[];
}

/** The error that the banner shows. */
export const rpcError = signal<RpcError | undefined>(undefined);

/**
 * These have the status code of a busy server, but the same request would be refused again. The HTTP
 * transport refuses an oversized request without a reason.
 */
const PERMANENT_REASONS = new Set(["TOO_LARGE", "OVER_CAP", undefined]);

let runningActionCount = 0;

/** Returns whether a task with side effects, such as a move, is in progress. */
export const hasRunningActions = () => runningActionCount > 0;

/** Returns the kind of `error`. Every kind but "rejected" is retryable. */
function classifyError(error: unknown): RpcError["kind"] {
  if (!(error instanceof ConnectError)) return "rejected";
  switch (error.code) {
    case Code.Unknown: // Connect reports a failed fetch with this code.
    case Code.Unavailable:
    case Code.DeadlineExceeded:
      return "unavailable";
    case Code.ResourceExhausted:
      return PERMANENT_REASONS.has(getErrorReason(error)) ? "rejected" : "busy";
    case Code.Unauthenticated:
      return "unauthenticated";
    default:
      return "rejected";
  }
}

/** Returns the localized text of a rejected request's `error`, without a field path or a library's text. */
function describeRejection(error: unknown): string {
  if (error instanceof ConnectError) {
    const reason = getErrorReason(error);
    if (reason === "BAD_TOKEN") return translate("error.foreign_game");
    if (reason) return capitalize(getErrorCause(error));
    if (error.code === Code.ResourceExhausted) return translate("file_too_large");
  }
  // The page throws a plain Error with a localized message. Its subclasses come from the browser.
  if (error instanceof Error && error.constructor === Error) return error.message;
  console.error(error);
  return translate("error.unexpected");
}

/**
 * Runs `task` unless `abortSignal` is aborted. A failure sets `rpcError`, from which the user can retry the
 * task if the error is retryable. `isQuery` marks a task without side effects.
 */
export async function runWithRetry(
  task: () => Promise<unknown>,
  abortSignal?: AbortSignal,
  isQuery = false,
): Promise<void> {
  if (abortSignal?.aborted) return;
  if (!isQuery) runningActionCount++;
  try {
    await task();
  } catch (error) {
    if (abortSignal?.aborted) return;
    const kind = classifyError(error);
    const run = () => runWithRetry(task, abortSignal, isQuery);
    const retries = kind === "rejected" ? [] : [...(rpcError.peek()?.retries ?? []), { run, isQuery }];
    const message = kind === "rejected" ? describeRejection(error) : "";
    rpcError.value = { kind, message, retries };
  } finally {
    if (!isQuery) runningActionCount--;
  }
}

export function clearRpcError(): void {
  rpcError.value = undefined;
}

/** Clears the error and reruns all failed tasks. */
export function retryFailedTasks(): void {
  const retries = rpcError.peek()?.retries ?? [];
  clearRpcError();
  for (const { run } of retries) run();
}

/** Clears the error and reruns only the failed queries. Failed actions, such as a move, are dropped. */
export function retryQueries(): void {
  const retries = rpcError.peek()?.retries ?? [];
  clearRpcError();
  for (const { run, isQuery } of retries) if (isQuery) run();
}

addEventListener("online", retryFailedTasks);
// A rejection's text is in the previous language. A query runs again, and reports it in the new one.
serviceLanguage.subscribe(() => rpcError.peek()?.kind === "rejected" && clearRpcError());
