"""Where the site listens, and the address by which others reach it."""

import ipaddress
import socket

import psutil

from common.errors import InputError

EVERY_INTERFACE = ("0.0.0.0", "::")


def resolve(host: str, port: int) -> str:
    """The IP address to listen on. The server would share a port that is in use, so that is refused here."""
    try:
        family, _kind, _protocol, _name, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error
    return str(address[0])


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def reachable_hosts(address: str) -> list[str]:
    """This machine as it appears in a web address, likeliest first."""
    if address not in EVERY_INTERFACE:
        return [f"[{address}]" if ":" in address else address]
    states = psutil.net_if_stats()
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    # Home and school networks are mostly 192.168.x.x or 10.x.x.x, and container bridges 172.x.x.x.
    found.sort(key=lambda ip: (ip.is_loopback, ip.is_link_local, ip.packed[0] != 192, ip.packed[0] != 10))
    return [str(ip) for ip in found]
