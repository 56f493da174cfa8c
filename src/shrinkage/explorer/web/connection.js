// A widget with no view. It lets an explorer, which is a plain HTML output, ask the kernel for frames.

export default {
  initialize({ model }) {
    const waiting = new Map();
    model.on("msg:custom", ({ ticket, frames }) => {
      waiting.get(ticket)?.(frames); // another tab's answers come here too
      waiting.delete(ticket);
    });
    const ask = ({ wanted, spare }) =>
      new Promise((resolve) => {
        const ticket = Math.random();
        waiting.set(ticket, resolve);
        model.send({ ticket, wanted, spare });
      });
    (globalThis.shrinkageKernels ??= new Map()).set(model.get("name"), ask);
  },
};
