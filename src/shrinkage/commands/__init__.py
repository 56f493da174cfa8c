"""The `shrinkage` command: `main` reads the command line, and each other file is one command."""
