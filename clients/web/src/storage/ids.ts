// Content-derived ids, which are equal in all browsers for equal content.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

const DIGEST_HEX_LENGTH = 16;
const ENDING_SEPARATOR = "--";

/**
 * Returns the truncated SHA-256 of `text` in hex. A library computes it, because `crypto.subtle` is
 * unavailable over plain HTTP.
 */
export const computeDigest = (text: string) =>
  bytesToHex(sha256(utf8ToBytes(text))).slice(0, DIGEST_HEX_LENGTH);

/** Returns the id that a game or table had before it was finished. */
export const getOriginId = (id: string) => id.split(ENDING_SEPARATOR)[0] as string;

/** Returns the id of one ending of the game or table `id`. `content` tells its endings apart. */
export const getEndingId = (id: string, content: string) =>
  getOriginId(id) + ENDING_SEPARATOR + computeDigest(content);
