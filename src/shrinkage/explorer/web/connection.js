// A widget with no view. It lets an explorer, which is a plain HTML output, ask the kernel for frames.

export default {
  initialize({ model }) {
    const [kernels, waiting] = [(globalThis.shrinkageKernels ??= new Map()), new Map()];
    model.on("msg:custom", ({ ticket, frames }) => {
      waiting.get(ticket)?.(frames); // another tab's answers come here too
      waiting.delete(ticket);
    });
    const ask = ({ wanted, spare }) =>
      new Promise((resolve) => {
        const ticket = Math.random();
        waiting.set(ticket, resolve);
        try {
          model.send({ ticket, wanted, spare });
        } catch {
          kernels.delete(model.get("name")); // the kernel has been restarted
          resolve([]);
        }
      });
    kernels.set(model.get("name"), ask);
  },
};
