import { translate } from "../i18n";

const MAX_FILE_BYTES = 64 * 2 ** 20;

export const BACKUP_FORMAT_NAME = "funjai-browser";

const MINUTE_MS = 60_000;
const OBJECT_URL_LIFETIME_MS = 60_000;
const ENCODING_BY_FIRST_BYTE: Record<number, string> = { 255: "utf-16le", 254: "utf-16be" };

/** Makes the browser save the JSON `text` as `fileName`. */
export function downloadJson(fileName: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), OBJECT_URL_LIFETIME_MS);
}

/** Reads `file` as UTF-8, or as the UTF-16 that Windows shells write. The decoder drops a byte order mark. */
export async function readText(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error(translate("file_too_large"));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = ENCODING_BY_FIRST_BYTE[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(translate("not_utf8", { name: file.name }));
  }
}

/** Formats `timeMs`, in milliseconds since 1970, as YYYY-MM-DD-hhmmss in the local time zone. */
export function formatFileTimestamp(timeMs: number): string {
  const localTime = new Date(timeMs - new Date(timeMs).getTimezoneOffset() * MINUTE_MS);
  return localTime.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
}

/** Returns the JSON object in `text`, or an empty one if `text` is anything else. */
export function parseJsonObject(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/** Returns which of Funjai's file formats `json` is meant to have, from the field that only that one has. */
export function detectFileKind(json: Record<string, unknown>) {
  if (json.format === BACKUP_FORMAT_NAME) return "backup";
  if ("deck" in json || "twoPlayers" in json) return "game";
  if ("view" in json) return "table";
  return "start" in json ? "analysis" : undefined;
}
