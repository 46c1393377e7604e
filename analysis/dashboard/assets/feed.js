"use strict";

// Which writing of the data a view is made from: the latest, or else the best that is at hand.

const keptWritings = 5;

/** @param {unknown} thrown */
function asError(thrown) {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

class Feed {
  /** @type {Source[]} Those since the page was loaded, latest first. */
  #writings = [];
  /** @type {Promise<void> | undefined} */
  #refreshing;
  /** @type {Error | undefined} Why the last refresh failed. */
  outage;

  /**
   * @param {Source} bundled
   * @param {string} address Of the live data, or empty.
   */
  constructor(bundled, address) {
    this.bundled = bundled;
    this.address = address;
  }

  get latest() {
    return this.#writings[0] ?? this.bundled;
  }

  /** Looks for a new writing. It never fails, but sets `outage`. */
  refresh() {
    return (this.#refreshing ??= this.#reopen().finally(() => (this.#refreshing = undefined)));
  }

  async #reopen() {
    try {
      const next = await (this.address ? openRemote(this.address) : openBundled(`${Date.now()}`));
      if (next.stamp !== this.#writings[0]?.stamp)
        this.#writings = [next, ...this.#writings].slice(0, keptWritings);
      this.outage = undefined;
    } catch (error) {
      this.outage = asError(error);
    }
  }

  /**
   * `trouble` says why the latest data were not used, or may not be the latest.
   * @template Result
   * @param {(read: Reader) => Promise<Result>} use
   * @returns {Promise<{ result?: Result, source?: Source, trouble?: Error }>}
   */
  async supply(use, mayRefresh = true) {
    if (this.outage) return this.#supplyEarlier(use, this.outage);
    const source = this.latest;
    try {
      return { result: await use(source.read), source };
    } catch (error) {
      if (!mayRefresh) return this.#supplyEarlier(use, asError(error));
      // A publish changes or removes the files that this writing's summary knows.
      await this.refresh();
      return this.supply(use, false);
    }
  }

  /**
   * @template Result
   * @param {(read: Reader) => Promise<Result>} use
   * @param {Error} trouble
   */
  async #supplyEarlier(use, trouble) {
    // A publish ends soon, and the bundled copy may be months old.
    const lastResort = trouble instanceof RewrittenError ? [] : [this.bundled];
    for (const source of [...this.#writings, ...lastResort]) {
      const result = await use(source.folder ? source.readHeld : source.read).catch(() => null);
      if (result !== null) return { result, source, trouble };
    }
    return { trouble };
  }
}
