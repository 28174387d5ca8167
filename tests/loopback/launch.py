"""`python -m tests.loopback.launch PORT MODULE ARGS…` runs a module's main() with discord.py aimed at loopback."""

import importlib
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    _, port, module, *arguments = sys.argv
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.argv = [module, *arguments]
    importlib.import_module(module).main()
