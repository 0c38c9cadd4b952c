"""A home network of the tests' own: a network namespace for each device, on one bridge, with no way out."""

import ipaddress
import os
import subprocess
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

#: Reserved for testing networks (RFC 2544), so that no real one is shadowed.
_RESERVED = ipaddress.ip_network("198.18.0.0/15")


class Device(NamedTuple):
    namespace: str
    address: str

    def running(self, *command):
        """The command, as it is run on this device."""
        return ["ip", "netns", "exec", self.namespace, *map(str, command)]


def _ip(command):
    done = subprocess.run(["ip", *command.split()], capture_output=True, text=True)
    assert done.returncode == 0, f"ip {command}: {done.stderr}"


@contextmanager
def home_network(*names):
    """Gives a Device for each name. This process can reach them all. Needs root, on Linux."""
    # Names and addresses go by the process id, so that two runs of the tests keep apart.
    subnets = list(_RESERVED.subnets(new_prefix=29))
    own, *addresses = subnets[os.getpid() % len(subnets)].hosts()
    bridge = f"br-t{os.getpid()}"
    with ExitStack() as undo:
        _ip(f"link add {bridge} type bridge")
        undo.callback(_ip, f"link delete {bridge}")
        _ip(f"address add {own}/29 dev {bridge}")
        _ip(f"link set {bridge} up")
        devices = []
        for number, name in enumerate(names):
            namespace, cable = f"tanteo-{name}-{os.getpid()}", f"veth{number}-{os.getpid()}"
            _ip(f"netns add {namespace}")
            undo.callback(_ip, f"netns delete {namespace}")
            _ip(f"link add {cable} type veth peer name eth0 netns {namespace}")
            _ip(f"link set {cable} master {bridge} up")
            _ip(f"-netns {namespace} address add {addresses[number]}/29 dev eth0")
            _ip(f"-netns {namespace} link set eth0 up")
            _ip(f"-netns {namespace} link set lo up")
            devices.append(Device(namespace, str(addresses[number])))
        yield devices
