// The frames at hand, and which to ask of the kernel next: the one that should be showing, then
// those one step away, then the rest of each slider, nearest first.

const SETTLE_MS = 100; // a control that moved this recently has the kernel to itself
const RETRY_MS = 1000;
const LOST_MS = 3000; // a restart or a dropped connection leaves a request unanswered
const MOST_ASKED = 8;
const MOST_DRAWN = 2000;

const key = (setting) => JSON.stringify(setting);
const byKey = (frames) => frames.map(([setting, ...frame]) => [key(setting), frame]);

class Frames {
  attention = "none"; // then "near", once the pointer has come by, and "in use"
  #drawn = new Map();
  #askedAt = -Infinity;
  #moving = null;
  #held = false;
  #settling;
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

  moved(control) {
    this.attention = "in use";
    this.#moving = control;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#moving = null;
      this.ask();
    }, SETTLE_MS);
    this.ask();
  }

  // No one can tell where a dragged point will go, so nothing is drawn ahead meanwhile.
  hold(held) {
    this.#held = held;
    this.ask();
  }

  async ask() {
    if (!this.connection || performance.now() - this.#askedAt < LOST_MS) return;
    const request = this.#next();
    if (!request.wanted.length) return;
    if (!this.kernel) return this.#retry();
    this.#askedAt = performance.now();
    const fresh = await this.kernel(request);
    this.#askedAt = -Infinity;
    if (!fresh.length) return this.get(this.view.positions) ? this.#retry() : this.ask();
    for (const [setting, frame] of byKey(fresh)) this.#drawn.set(setting, frame);
    while (this.#drawn.size > MOST_DRAWN) this.#drawn.delete(this.#drawn.keys().next().value);
    this.ask(); // first, so that the kernel draws while the browser does
    if (request.showing || this.get(this.view.positions)) this.view.arrived(fresh[0][0]);
  }

  #retry() {
    clearTimeout(this.#retrying);
    this.#retrying = setTimeout(() => this.view.picture.isConnected && this.ask(), RETRY_MS);
  }

  // A `spare` request can wait until no cell is running.
  #next() {
    const { positions, controls } = this.view;
    if (!this.get(positions)) return { wanted: [[...positions]], showing: true, spare: false };
    const missing = controls
      .flatMap((control, j) => {
        if (this.#held || (this.#moving ?? j) !== j) return [];
        return control.around(positions[j]).map(([at, distance]) => [positions.with(j, at), distance]);
      })
      .filter(([setting]) => !this.get(setting))
      .sort((first, second) => first[1] - second[1]);
    const steps = missing.filter(([, distance]) => distance === 0);
    const chosen = steps.length || this.attention === "none" ? steps : missing;
    const wanted = chosen.slice(0, MOST_ASKED).map(([setting]) => setting);
    return { wanted, spare: !(steps.length && this.attention === "in use") };
  }
}
