"""`funjai web`."""

import ipaddress
import secrets
import socket
import threading
from typing import Annotated

import typer

from funjai.cli.guest_link import print_qr_code
from funjai.cli.serve import KeyFile, ServerRunner, build_port_option, load_game_token_keys

DEFAULT_PORT = 8686


def list_lan_addresses() -> list[str]:
    """Return this machine's IPv4 addresses that other devices may reach, the most likely first."""
    import psutil

    active_interfaces = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ip_addresses = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in active_interfaces and address.family == socket.AF_INET
    ]
    hosts = [str(address) for address in ip_addresses if not (address.is_loopback or address.is_link_local)]
    # Home routers assign 192.168.0.0/16 or 10.0.0.0/8; containers and tunnels usually use other ranges.
    return sorted(hosts, key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))


def print_guest_links(links: list[str]) -> None:
    """Print the URLs `links` for other devices, with a QR code of the first."""
    if not links:
        print("This machine is on no network, so a phone cannot reach it.")
        return
    print_qr_code(links[0])
    print(f"On a phone in the same network, scan the code or open {links[0]}")
    for link in links[1:]:
        print(f"or, if that does not answer, {link}")
    print("Anyone with the link can use this server until it stops. The traffic is not encrypted.")


def web(
    port: Annotated[
        int, build_port_option("port", "The port of the page.", "FUNJAI_WEB_PORT")
    ] = DEFAULT_PORT,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Allow devices on this network to connect, and print a QR code.")
    ] = False,
    key_file: KeyFile = None,
) -> None:
    """Play, learn and follow a real table in the browser."""
    runner = ServerRunner()

    import webbrowser

    from funjai.server.lifecycle import Server
    from funjai.server.profiles.app import ProfileApp
    from funjai.server.settings import Settings

    guest_token, owner_token = (secrets.token_urlsafe(16) if share else None for _ in range(2))
    host = "0.0.0.0" if share else "127.0.0.1"
    settings = Settings(
        host,
        http_port=port,
        token=guest_token,
        owner_token=owner_token,
        profile_app=ProfileApp(owner_token),
        grpc_enabled=False,
        always_check_host_header=True,
    )
    keys = load_game_token_keys(key_file)
    try:
        server = Server(settings, keys)
    except ValueError as error:
        raise ValueError(
            f"{error}. If Funjai is running already, open http://127.0.0.1:{port}/; or else choose a --port"
        ) from None

    def format_link(address: str, token: str | None) -> str:
        """Return the page's URL on the host `address`, with the bearer `token`, if any, in its fragment."""
        return f"http://{address}:{server.ports['HTTP']}/" + (f"#token={token}" if token else "")

    owner_link = format_link("127.0.0.1", owner_token)
    print(f"Funjai is at {owner_link}")
    if share:
        print_guest_links([format_link(address, guest_token) for address in list_lan_addresses()])
    print("Ctrl-C stops it.", flush=True)
    if browser:  # With some browsers, `webbrowser.open` blocks until they are closed.
        threading.Thread(target=webbrowser.open, args=[owner_link], daemon=True).start()
    runner.run_until_signal(server)
