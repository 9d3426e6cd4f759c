"""Reads In a Row's modules from its socket, so that there is nothing to install."""

import os
import sys

# Files in the current folder must not stand in for Python's own.
sys.path[:] = filter(None, sys.path)
for name, size in (argument.split("=") for argument in sys.argv[3:]):
    module = sys.modules[name] = type(sys)(name)
    exec(compile(os.read(int(sys.argv[2]), int(size)), f"<{name}>", "exec"), vars(module))
module.main(sys.argv[1], int(sys.argv[2]))
