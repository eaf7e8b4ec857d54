/** When something held, such as a consent. The times are those of the scripted API's log. */
export class Periods {
  #periods = [];

  begin() {
    if (this.#periods.at(-1)?.to !== Infinity) this.#periods.push({ from: Date.now(), to: Infinity });
  }

  end() {
    const last = this.#periods.at(-1);
    if (last?.to === Infinity) last.to = Date.now();
  }

  /** Whether it held at any moment between the two. */
  touch(from, to) {
    return this.#periods.some((period) => period.from <= to && from <= period.to);
  }
}
