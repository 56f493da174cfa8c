// Shows an explorer: a still background, and over it one SVG frame for each setting of the controls.

const STALE_MS = 250;
const PATIENCE_MS = 1500;
const RUN_ALL = "choose Run ▸ Run All Cells.";
const EXCUSES = {
  slow: "Drawing this setting…",
  silent: `This setting is not drawn yet. If a cell is running, wait. If none is, ${RUN_ALL}`,
  absent: `Python must draw this setting, so ${RUN_ALL}`,
};

function show(parent, content) {
  const source = URL.createObjectURL(new Blob([content.background], { type: "image/svg+xml" }));
  const overlay = element("div", { class: "overlay", "aria-hidden": true });
  const picture = element("div", { class: "picture" }, element("img", { src: source, alt: content.alt }), overlay);
  const caption = element("p", { class: "caption", role: "status" });
  const positions = content.controls.map((control) => control.home);
  let [shown, timers] = [null, []];

  const say = (text, trouble) => {
    caption.textContent = text;
    caption.classList.toggle("trouble", trouble);
  };
  const stopTimers = () => timers.splice(0).forEach((timer) => clearTimeout(timer));
  const draw = (setting) => {
    stopTimers();
    if (key(setting) === shown) return;
    shown = key(setting);
    const [svg, text] = frames.get(setting);
    overlay.innerHTML = svg ?? "";
    say(text, svg === null);
    if (view.isCurrent()) picture.classList.remove("stale");
  };
  // A picture that is not the one that the controls ask for fades, and the caption says why.
  const excuse = (reason) => {
    if (reason === "absent") stopTimers();
    shown = null;
    picture.classList.add("stale");
    say(EXCUSES[reason], reason !== "slow");
  };
  const refresh = () => {
    if (frames.get(positions)) draw(positions);
    else if (!frames.kernel) excuse("absent");
    else if (!timers.length) timers = [setTimeout(excuse, STALE_MS, "slow"), setTimeout(excuse, PATIENCE_MS, "silent")];
  };

  const view = {
    picture,
    positions,
    isCurrent: () => shown === key(positions),
    arrived(setting) {
      // During a drag every answer is already out of date, yet it is the newest picture there is.
      if (setting && !frames.get(positions)) draw(setting);
      refresh();
    },
  };
  const frames = new Frames(content, view);
  view.controls = content.controls.map((control, j) => {
    const moved = (position) => {
      positions[j] = position;
      frames.moved(j);
      refresh();
    };
    return { slider, choice, point }[control.kind](control, moved, view);
  });

  // A shadow root keeps the frames' ids and styles off the page.
  const host = element("div", { class: "shrinkage-explorer", style: `--aspect: ${content.aspect}` });
  const rows = element("div", { class: "controls" }, ...view.controls.map((control) => control.row));
  const enlarge = setIcon(element("button", { class: "icon enlarge" }), "enlarge");
  enlarge.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : host.requestFullscreen());
  host.attachShadow({ mode: "open" }).append(
    element("style", {}, content.stylesheet),
    rows,
    element("div", { class: "window", tabindex: 0 }, picture),
    element("div", { class: "foot" }, caption, document.fullscreenEnabled ? enlarge : ""),
  );
  // To JupyterLab the arrows mean another cell, and x cuts this one. It may have all other keys.
  host.onkeydown = (event) => {
    const isCommand = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
    if (!isCommand && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
  };
  for (const event of ["pointerenter", "focusin"]) host.addEventListener(event, () => frames.approached());
  for (const event of ["pointerup", "pointercancel", "pointerleave"]) host.addEventListener(event, () => frames.hold(null));
  view.controls.forEach(({ grip }, j) => grip?.addEventListener("pointerdown", () => frames.hold(j)));
  parent.replaceChildren(host);
  refresh();
  frames.ask();
}

// A notebook stores the content compressed, which keeps the file small.
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
