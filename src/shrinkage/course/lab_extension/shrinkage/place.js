// JupyterLab's Run All jumps to the last cell. In a lesson, stay where the reader is, unless a cell
// fails: then go to its error. Only `shrinkage lab` loads this.
{
  const RUN_ALL = ["notebook:run-all-cells", "notebook:restart-run-all"];
  const SETTLING_MS = 1000;

  const hasFailed = (cell) => cell.model.outputs?.toJSON().some((output) => output.output_type === "error");

  // Keeps a cell at one height on the screen, while outputs above it come and go and cells take
  // their true sizes. It lets go when the reader moves, or when the function it returns is called.
  const pin = (notebook, index, offset) => {
    const [cell, pinned] = [notebook.widgets[index], new AbortController()];
    const letGo = ({ target }) => target.closest?.(".jp-Dialog") || pinned.abort(); // a restart asks first
    for (const event of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(event, letGo, { capture: true, signal: pinned.signal });
    }
    const correct = () => {
      if (pinned.signal.aborted || notebook.isDisposed) return;
      const { top, height } = cell.node.getBoundingClientRect();
      if (height) notebook.outerNode.scrollTop += top - notebook.node.getBoundingClientRect().top - offset(height);
      setTimeout(correct, 50);
    };
    notebook.activeCellIndex = index;
    notebook.scrollToItem(index, "start").catch(() => {}); // in place of the jump to the last cell
    correct();
    return () => pinned.abort();
  };

  const keepingPlace = async (notebook, run) => {
    const { top } = notebook.node.getBoundingClientRect();
    const boxes = notebook.widgets.map((cell) => cell.node.getBoundingClientRect());
    const reading = Math.max(boxes.findIndex((box) => box.bottom > top + 50), 0);
    const finished = run();
    let release = pin(notebook, reading, () => boxes[reading].top - top);
    await finished.catch(() => {});
    const failed = notebook.widgets.findIndex(hasFailed);
    if (failed >= 0) {
      release();
      release = pin(notebook, failed, (height) => 0.7 * notebook.node.clientHeight - height); // its last line
    }
    setTimeout(release, SETTLING_MS);
    return finished;
  };

  const plugin = {
    id: "shrinkage:place",
    autoStart: true,
    activate({ commands, shell }) {
      // Wrapped, since JupyterLab announces a command only after it has scrolled.
      const execute = commands.execute.bind(commands);
      commands.execute = (id, args) => {
        const notebook = shell.currentWidget?.content;
        const inLesson = RUN_ALL.includes(id) && notebook?.model?.getMetadata?.("shrinkage");
        // In that mode, which is not the default, a cell out of view has no place to measure.
        if (!inLesson || notebook.notebookConfig.windowingMode === "full") return execute(id, args);
        return keepingPlace(notebook, () => execute(id, args));
      };
    },
  };

  // What JupyterLab expects of a prebuilt extension, written out since there is nothing to bundle.
  (window._JUPYTERLAB ??= {}).shrinkage = { init() {}, get: async () => () => plugin };
}
