// The three kinds of control. Each gives its `row`, the `grip` by which it is dragged, and `around`,
// which lists where it may go next as [position, distance]. The distance is 0 for one step, and
// otherwise a share of the whole range.

const ICONS = {
  back: "M3 2h2v12H3zM13 2v12L5 8z",
  next: "M11 2h2v12h-2zM3 2v12l8-6z",
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  enlarge: "M1 1h6v2H3v4H1zM15 15H9v-2h4V9h2zM15 1v6h-2V3H9V1zM1 15V9h2v4h4v2z",
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function setIcon(button, name) {
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  button.title = button.ariaLabel = name[0].toUpperCase() + name.slice(1);
  return button;
}

function slider({ label, texts, home, play, seconds }, moved, view) {
  const last = texts.length - 1;
  const input = element("input", { type: "range", max: last, value: home, "aria-label": label });
  const width = Math.max(...texts.map((text) => text.length));
  const readout = element("span", { class: "readout", style: `min-width: ${width}ch` });
  const row = element("div", { class: "control slider" }, element("span", {}, label), input, readout);
  const describe = () => (readout.textContent = input.ariaValueText = texts[input.value]);
  const go = (position) => {
    input.value = position;
    describe();
    moved(input.valueAsNumber);
  };
  describe();

  const [back, toggle, next] = ["back", "play", "next"].map((name) =>
    setIcon(element("button", { class: "icon" }), name),
  );
  const [first, final, step] = play === "down" ? [last, 0, -1] : [0, last, 1];
  let timer = null;
  let atHome = true;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    atHome = false;
    setIcon(toggle, "play");
  };
  const advance = () => {
    if (view.isCurrent()) go(input.valueAsNumber + step);
    if (input.valueAsNumber === final || !row.isConnected) pause();
  };
  toggle.onclick = () => {
    if (timer) return pause();
    if (atHome || input.valueAsNumber === final) go(first);
    timer = setInterval(advance, (1000 * seconds) / texts.length);
    setIcon(toggle, "pause");
  };
  const byHand = (offset) => () => {
    pause();
    go(input.valueAsNumber + offset);
  };
  [input.oninput, back.onclick, next.onclick] = [byHand(0), byHand(-step), byHand(step)];
  if (play) row.prepend(element("span", { class: "buttons" }, back, toggle, next));
  const distance = (steps) => (steps === 1 ? 0 : steps / texts.length);
  return { row, grip: input, around: (here) => texts.map((_, at) => [at, distance(Math.abs(at - here))]) };
}

function choice({ label, texts, home }, moved) {
  const buttons = texts.map((text, j) => element("button", { "aria-pressed": j === home }, text));
  buttons.forEach((button, position) => {
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = other === button;
      moved(position);
    };
  });
  const group = element("span", { class: "buttons", role: "group", "aria-label": label }, ...buttons);
  const row = element("div", { class: "control" }, element("span", {}, label), group);
  return { row, around: () => texts.map((_, at) => [at, 0]) };
}

function point({ label, home, box, limits }, moved, view) {
  const hint = `${label}: drag it, or use the arrow keys`;
  const handle = element("button", { class: "handle", "aria-label": hint, title: hint });
  const spans = limits.map(([low, high]) => high - low);
  let place = home;
  const position = () => {
    const [x, y] = place.map((at, k) => box[k] + (box[k + 2] * (at - limits[k][0])) / spans[k]);
    handle.style.left = `${100 * x}%`;
    handle.style.top = `${100 * (1 - y)}%`;
  };
  const snap = (target) =>
    target.map((at, k) => {
      const grain = 10 ** Math.floor(Math.log10(spans[k] / 200));
      const round = Number((Math.round(at / grain) * grain).toPrecision(6));
      return Math.min(Math.max(round, limits[k][0]), limits[k][1]);
    });
  const nudged = (arrow) => place.map((at, k) => at + (arrow[k] * spans[k]) / 50);
  const go = (target) => {
    place = snap(target);
    position();
    moved(place);
  };
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { left, bottom, width, height } = view.picture.getBoundingClientRect();
    const across = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    go(across.map((at, k) => limits[k][0] + (spans[k] * (at - box[k])) / box[k + 2]));
  };
  handle.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    go(nudged(ARROWS[event.key]));
  };
  position();
  view.picture.append(handle);
  return { row: "", grip: handle, around: () => Object.values(ARROWS).map((arrow) => [snap(nudged(arrow)), 0]) };
}
