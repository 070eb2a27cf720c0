import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command

from accounts.actions.members import create_first_admin
from secondthought.demo import load_demo
from secondthought.serving import addresses
from secondthought.serving.commands import ServingCommand


class Command(ServingCommand):
    help = "Migrate, then run the web server, a Celery worker and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="serve made-up content, kept apart from a real site's")
        super().add_arguments(parser)

    def handle(self, *args: Any, demo: bool, host: str, port: int, workers: int, **options: Any) -> None:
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
