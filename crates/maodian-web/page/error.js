/** What a call throws when the UI refuses it. The message has the file and line, if there are any. */
export class MaodianError extends Error {
  name = "MaodianError";

  /**
   * @param {"browser" | "disposed" | "file" | "limit" | "removed" | "unknown" | "value" | "other"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    /** `browser` has a message for the player. `unknown` is a name that nothing has, and `removed` a dead widget. */
    this.kind = kind;
  }
}

/**
 * Runs a call into WebAssembly, which can only throw plain errors.
 * @template T
 * @param {() => T} call
 */
export function withTypedErrors(call) {
  try {
    return call();
  } catch (error) {
    const { kind, message } = /** @type {MaodianError} */ (error);
    throw kind && !(error instanceof MaodianError) ? new MaodianError(kind, message) : error;
  }
}

/**
 * Runs a callback of the game's. What it throws reaches the page as an uncaught error, and the UI carries on.
 * @param {() => unknown} callback
 */
export function callGame(callback) {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}
