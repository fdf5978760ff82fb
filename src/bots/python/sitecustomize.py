"""Tells dice-caddie which files a Python program opens, so that it can notice when one of them changes."""

import os
import sys
from importlib.machinery import SourceFileLoader

LOG = os.environ.get("CADDIE_FILE_LOG")
INSTALLED = tuple(prefix + os.sep + "lib" for prefix in (sys.prefix.lower(), sys.base_prefix.lower()))
# For each file that has been reported: when it had last changed, or "written".
stamps = {}


def report(line):
    with open(LOG, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as log:
        log.write(os.fsencode(line) + b"\n")


def changed_at(path):
    try:
        return os.stat(path).st_mtime_ns
    except (OSError, ValueError):
        return 0


def audit(event, args):
    if event not in ("open", "sqlite3.connect") or isinstance(args[0], int) or args[0] == LOG:
        return
    path = os.path.abspath(os.fsdecode(args[0]))
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
    folder, name = os.path.split(path)
    if os.path.basename(folder) == "__pycache__":
        path, writes = os.path.join(os.path.dirname(folder), name.split(".")[0] + ".py"), False
    if path.lower().startswith(INSTALLED) or stamps.get(path) == "written":
        return
    stamp = "written" if writes else changed_at(path)
    if stamps.get(path) != stamp:
        stamps[path] = stamp
        report(("w" if writes else "r") + path)


def path_stats(loader, path, usual=SourceFileLoader.path_stats):
    """Without a file's size and time, Python compiles it afresh. Those two alone would not show every edit."""
    if not path.lower().startswith(INSTALLED) and "-packages" not in path:
        raise OSError
    return usual(loader, path)


# This file hides any other of its name, so that one is run from here.
sys.path.remove(os.path.dirname(__file__))
this = sys.modules.pop(__name__)
try:
    import sitecustomize  # noqa: F401
except ImportError:
    sys.modules[__name__] = this

# The empty line says that the list of files can be relied on.
report("")
sys.addaudithook(audit)
SourceFileLoader.path_stats = path_stats
