"""A class on one Linux server: each learner has an account, a password and a private folder.

Run it as root, since the hub starts each learner's server under that learner's own account.
`docs/class-server.md` has the steps.
"""

import sys

IDLE_KERNEL_MINUTES = 60  # a kernel holds most of the memory, and Run All brings it back
IDLE_SERVER_MINUTES = 120

c = get_config()  # noqa: F821

# Passwords must not cross the network in the clear, so an HTTPS proxy stands in front of this.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The machine's own passwords, for the two groups that `enrol.sh` makes and for no one else.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"learners", "lecturers"}
c.PAMAuthenticator.admin_groups = {"lecturers"}

# This fills or upgrades ~/shrinkage-course, as `shrinkage lab` does on a laptop, and serves it.
c.Spawner.cmd = [sys.executable, "-m", "shrinkage", "lab", "--hub"]
c.Spawner.args = [
    f"--MappingKernelManager.cull_idle_timeout={60 * IDLE_KERNEL_MINUTES}",
    "--MappingKernelManager.cull_connected=True",  # a forgotten tab keeps no kernel alive
    "--KernelManager.transport=ipc",  # private files, where any account could listen to a port
]
c.Spawner.environment = {"OMP_NUM_THREADS": "1"}  # the class already fills the cores
c.Spawner.http_timeout = c.Spawner.start_timeout = 300  # a whole class may sign in at once

culler = [sys.executable, "-m", "jupyterhub_idle_culler", f"--timeout={60 * IDLE_SERVER_MINUTES}"]
c.JupyterHub.services = [{"name": "culler", "command": culler}]
c.JupyterHub.load_roles = [
    {
        "name": "culler",
        "services": ["culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
