import os
import sys
from argparse import ArgumentParser
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import call_command

from accounts.actions.members import create_first_admin
from common import commands
from common.errors import InputError
from secondthought.demo import load_demo
from secondthought.serving import addresses


class Command(commands.Command):
    help = "Migrate, then run the web server, a Celery worker and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="serve made-up content, kept apart from a real site's")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4), help="web processes")

    def handle(self, *args: Any, demo: bool, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise InputError("--workers must be 1 or more")
        if demo and not settings.DEMO:
            # The settings are already read, so the demo's own take a new process.
            os.environ["SECONDTHOUGHT_DEMO"] = "on"
            self.become("secondthought", *sys.argv[1:])

        address = addresses.resolve(host, port)
        hosts = addresses.reachable_hosts(address)
        os.environ.setdefault("SECONDTHOUGHT_URL", f"http://{hosts[0]}:{port}")
        os.environ["SECONDTHOUGHT_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, host, *hosts])

        call_command("migrate", verbosity=0)
        password = create_first_admin()
        if settings.DEMO:
            password = load_demo()
        self.announce(address, password)
        self.become("secondthought.serving.supervisor", address, str(port), str(workers))

    def announce(self, address: str, password: str | None) -> None:
        url = os.environ["SECONDTHOUGHT_URL"]
        self.stdout.write(f"Second Thought is at {url}/ with its data in {settings.DATA_DIR}")
        if password:
            self.stdout.write(f"Sign in as admin with the password {password}")
        if addresses.is_loopback(address):
            self.stdout.write("Only this machine can connect. To let phones on your network in, add --host 0.0.0.0")
        else:
            self.stdout.write(f"Phones on the same network join surveys at {url}/join/")

    def become(self, module: str, *arguments: str) -> NoReturn:
        """Replace this process, which frees its memory and keeps its id for whoever will stop it."""
        self.stdout.flush()
        os.execv(sys.executable, [sys.executable, "-P", "-m", module, *arguments])
