// JupyterLab's Run All jumps to the last cell. In a lesson, stay where the reader is, unless a cell
// fails: then go to its error. Only `shrinkage lab` loads this.
{
  const RUN_ALL = ["notebook:run-all-cells", "runmenu:run-all", "notebook:restart-run-all", "runmenu:restart-and-run-all"];

  const hasFailed = (cell) => cell.model.outputs?.toJSON().some((output) => output.output_type === "error");

  const goTo = (notebook, index, align) => {
    notebook.activeCellIndex = index;
    return notebook.scrollToItem(index, align).catch(() => {}); // a later scroll has taken over
  };

  const keepPlace = async (notebook, finished) => {
    const { top } = notebook.node.getBoundingClientRect();
    const reading = notebook.widgets.findIndex((cell) => cell.node.getBoundingClientRect().bottom > top + 50);
    goTo(notebook, Math.max(reading, 0), "start");
    await finished.catch(() => {});
    const failed = notebook.widgets.findIndex(hasFailed);
    if (failed < 0) return;
    await goTo(notebook, failed, "end");
    const error = notebook.widgets[failed].outputArea.widgets.at(-1).node;
    // More than once, since the cells around it take their true heights only once they are in view.
    for (const delay of [0, 150, 400]) {
      const block = () => (error.clientHeight < notebook.node.clientHeight / 2 ? "center" : "end");
      setTimeout(() => error.scrollIntoView({ block: block() }), delay);
    }
  };

  const plugin = {
    id: "shrinkage:place",
    autoStart: true,
    activate(app) {
      app.commands.commandExecuted.connect((_, { id, result }) => {
        const notebook = app.shell.currentWidget?.content;
        if (RUN_ALL.includes(id) && notebook?.model?.getMetadata?.("shrinkage")) keepPlace(notebook, result);
      });
    },
  };

  // What JupyterLab expects of a prebuilt extension, written out since there is nothing to bundle.
  (window._JUPYTERLAB ??= {}).shrinkage = { init() {}, get: async () => () => plugin };
}
