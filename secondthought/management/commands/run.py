from argparse import ArgumentParser
from typing import Any

from secondthought.serving import addresses, services
from secondthought.serving.commands import ServingCommand


class Command(ServingCommand):
    help = "Run one service in the foreground, for systemd or a container. Any number of web and worker, and one beat."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("service", choices=services.SERVICES)
        super().add_arguments(parser)

    def handle(self, *args: Any, service: str, host: str, port: int, workers: int, **options: Any) -> None:
        listening = [addresses.resolve(host, port), str(port), str(workers)] if service == "web" else []
        self.become(services.__name__, service, *listening)
