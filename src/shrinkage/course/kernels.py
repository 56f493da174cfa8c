"""Kernels that run in this package's own interpreter, whatever else the user has installed."""

from typing import Any, ClassVar
from weakref import WeakSet

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager


class OwnPython(KernelSpecManager):
    """The lessons ask for `python3`, a name that any other environment may have taken."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == NATIVE_KERNEL_NAME:
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class LessonKernel(AsyncKernelManager):
    """The kernel of one run of a lesson. It is out of Ctrl-C's reach, so `kill_all` stops it."""

    started: ClassVar[WeakSet["LessonKernel"]] = WeakSet()

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=OwnPython(), **options)
        self.started.add(self)

    @classmethod
    def kill_all(cls) -> None:
        for kernel in list(cls.started):
            if process := getattr(kernel.provisioner, "process", None):
                process.kill()
