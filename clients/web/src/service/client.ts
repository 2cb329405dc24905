import { ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { signal } from "@preact/signals";
import { Funjai } from "../api";
import { setAuthorizationHeader } from "../storage/access-token";
import { serviceLanguage } from "./language";

const addHeaders: Interceptor = (next) => (request) => {
  request.header.set("accept-language", serviceLanguage.value);
  setAuthorizationHeader(request.header);
  return next(request);
};

/** The number of calls that have no response yet. A stream counts until its headers arrive. */
export const pendingCallCount = signal(0);

const countPendingCalls: Interceptor = (next) => (request) => {
  pendingCallCount.value = pendingCallCount.peek() + 1;
  return next(request).finally(() => pendingCallCount.value--);
};

const DEFAULT_TIMEOUT_MS = 60_000;

export const service = createClient(
  Funjai,
  createConnectTransport({
    baseUrl: new URL(".", location.href).pathname,
    useBinaryFormat: true,
    defaultTimeoutMs: DEFAULT_TIMEOUT_MS,
    interceptors: [addHeaders, countPendingCalls],
  }),
);

interface ErrorInfo {
  reason?: string;
  metadata?: Record<string, string>;
}

function getErrorInfo(error: unknown): ErrorInfo {
  const [detail] = ConnectError.from(error).details;
  return detail && "debug" in detail ? (detail.debug as ErrorInfo) : {};
}

/** Returns the metadata value `name` from the ErrorInfo of `error`. */
export const getErrorMetadata = (error: unknown, name: string) => getErrorInfo(error).metadata?.[name];

/** Returns the reason code, such as "TAKEN_CHANGED", from the ErrorInfo of `error`. */
export const getErrorReason = (error: unknown) => getErrorInfo(error).reason;

/** Returns the service's message without the path of the request's field. */
export function getErrorCause(error: unknown): string {
  const { rawMessage } = ConnectError.from(error);
  const prefix = `${getErrorMetadata(error, "field")}: `;
  return rawMessage.startsWith(prefix) ? rawMessage.slice(prefix.length) : rawMessage;
}
