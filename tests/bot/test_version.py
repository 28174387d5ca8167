import subprocess
import sys
import tomllib
from pathlib import Path


def test_the_command_gives_the_version_that_the_changelog_starts_with():
    root = Path(__file__).parents[2]
    version = tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"]
    command = Path(sys.executable).with_name("dramaturge")
    assert subprocess.check_output([command, "--version"], text=True) == f"dramaturge {version}\n"
    assert (root / "CHANGELOG.md").read_text(encoding="utf-8").startswith(f"# Changelog\n\n## {version}\n")
