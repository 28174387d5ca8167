"""`python -m tests.loopback.launch ADDRESS MODULE ARGS…` runs a module's main() with discord.py aimed at loopback."""

import importlib
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback import remote_control

if __name__ == "__main__":
    _, address, module, *arguments = sys.argv
    Route.BASE = f"{address}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{address}/gateway").with_scheme("ws")
    remote_control.attach()
    sys.argv = [module, *arguments]
    importlib.import_module(module).main()
