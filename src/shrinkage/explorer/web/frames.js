// The frames at hand, and which to ask of the kernel next. Every answer costs the page a little
// time, so while a control moves, only its own frames are drawn.

const SETTLE_MS = 150; // after a move, until the settings one step away are drawn
const REST_MS = 600; // and until those further off are
const RETRY_MS = 1000;
const LOST_MS = 3000; // a restart or a dropped connection leaves a request unanswered
const MOST_ASKED = 8;
const MOST_DRAWN = 2000;

const key = (setting) => JSON.stringify(setting);
const byKey = (frames) => frames.map(([setting, ...frame]) => [key(setting), frame]);

class Frames {
  #drawn = new Map();
  #askedAt = -Infinity;
  #approached = false;
  #used = false;
  #resting = true;
  #moving = null;
  #held = null;
  #timers = [];
  #retrying;

  // `view` has the `positions` and `controls`, and is told when a frame has `arrived`.
  constructor(content, view) {
    this.stored = new Map(byKey(content.frames));
    this.connection = content.connection;
    this.view = view;
  }

  get(setting) {
    return this.stored.get(key(setting)) ?? this.#drawn.get(key(setting));
  }

  // Put there by connection.js, and so missing from a lesson that is reopened but not yet run.
  get kernel() {
    return globalThis.shrinkageKernels?.get(this.connection);
  }

  approached() {
    this.#approached = true;
    this.ask();
  }

  hold(control) {
    this.#held = control;
    this.ask();
  }

  moved(control) {
    [this.#used, this.#resting, this.#moving] = [true, false, control];
    const after = (delay, change) => setTimeout(() => (change(), this.ask()), delay);
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers = [after(SETTLE_MS, () => (this.#moving = null)), after(REST_MS, () => (this.#resting = true))];
    this.ask();
  }

  async ask() {
    if (!this.connection || performance.now() - this.#askedAt < LOST_MS) return;
    const spare = Boolean(this.get(this.view.positions));
    const wanted = spare ? this.#ahead() : [[...this.view.positions]];
    if (!wanted.length) return;
    if (!this.kernel) return this.#retry();
    this.#askedAt = performance.now();
    const fresh = await this.kernel({ wanted, spare });
    this.#askedAt = -Infinity;
    if (!fresh.length && this.get(this.view.positions)) return this.#retry(); // a cell is running
    for (const [setting, frame] of byKey(fresh)) this.#drawn.set(setting, frame);
    while (this.#drawn.size > MOST_DRAWN) this.#drawn.delete(this.#drawn.keys().next().value);
    this.ask(); // first, so that the kernel draws while the browser does
    this.view.arrived(spare ? null : fresh[0]?.[0]);
  }

  #retry() {
    clearTimeout(this.#retrying);
    this.#retrying = setTimeout(() => this.view.picture.isConnected && this.ask(), RETRY_MS);
  }

  #ahead() {
    for (const settings of this.#likeliestFirst()) {
      const missing = settings.filter((setting) => !this.get(setting));
      if (missing.length) return missing.slice(0, MOST_ASKED);
    }
    return [];
  }

  *#likeliestFirst() {
    const { positions, controls } = this.view;
    const along = (indices, reach, from = positions) =>
      indices
        .flatMap((j) => controls[j].around(from[j]).map(([at, distance]) => [from.with(j, at), distance]))
        .filter(([, distance]) => distance <= reach)
        .sort((first, second) => first[1] - second[1])
        .map(([setting]) => setting);
    const [all, active] = [[...controls.keys()], this.#held ?? this.#moving];
    if (active !== null) {
      // No one can tell where a dragged point will go.
      if (controls[active].row || this.#held === null) yield along([active], 1);
      return;
    }
    yield along(all, 0);
    if (!this.#resting || !(this.#approached || this.#used)) return;
    yield along(all, 1);
    // Then the whole main slider one step away, so that both can move while a cell runs.
    const withRows = all.slice(1).filter((j) => controls[j].row);
    if (this.#used) for (const neighbour of along(withRows, 0)) yield along([0], 1, neighbour);
  }
}
