// `crypto.randomUUID` is unavailable over plain HTTP on a home network.

/** Returns a random unsigned 32-bit integer. */
export const generateSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** Returns a unique id made of the current time and a random number. */
export const generateId = () => Date.now().toString(36) + generateSeed().toString(36);
