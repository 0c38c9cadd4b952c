"""A home network of the tests' own: a network namespace for each device and for a router, with no way out.

The machine's own network is left as it is. When that changes, Chromium drops every request under way, in
whichever test is running beside these.
"""

import ctypes
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

#: Reserved for testing networks (RFC 2544).
_SUBNET = "198.18.0"


class Device(NamedTuple):
    namespace: str
    address: str

    def running(self, *command):
        """The command, as it is run on this device."""
        return ["ip", "netns", "exec", self.namespace, *map(str, command)]


def _ip(command):
    done = subprocess.run(["ip", *command.split()], capture_output=True, text=True)
    assert done.returncode == 0, f"ip {command}: {done.stderr}"


def _enter(namespace_file):
    """`os.setns` needs Python 3.12."""
    failed = ctypes.CDLL(None, use_errno=True).setns(namespace_file.fileno(), 0)
    assert not failed, os.strerror(ctypes.get_errno())


@contextmanager
def home_network(*names):
    """Gives a Device for each name. Meanwhile this thread is on the router. Needs root, on Linux."""
    with ExitStack() as undo:

        def new_namespace(name):
            namespace = f"tanteo-{name}-{os.getpid()}"  # So that two runs of the tests keep apart.
            _ip(f"netns add {namespace}")
            undo.callback(_ip, f"netns delete {namespace}")
            _ip(f"-netns {namespace} link set lo up")
            return namespace

        undo.callback(_enter, undo.enter_context(Path("/proc/thread-self/ns/net").open("rb")))
        _enter(undo.enter_context(Path("/run/netns", new_namespace("router")).open("rb")))
        _ip("link add home type bridge")
        _ip(f"address add {_SUBNET}.1/24 dev home")
        _ip("link set home up")
        devices = [Device(new_namespace(name), f"{_SUBNET}.{k}") for k, name in enumerate(names, 2)]
        for number, (namespace, address) in enumerate(devices):
            _ip(f"link add cable{number} type veth peer name eth0 netns {namespace}")
            _ip(f"link set cable{number} master home up")
            _ip(f"-netns {namespace} address add {address}/24 dev eth0")
            _ip(f"-netns {namespace} link set eth0 up")
        yield devices
