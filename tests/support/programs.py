"""Programs that some tests need."""

import os
import shutil

import pytest


def needs(*programs):
    """Skip a test where one of them is missing. CI installs them all, so there it fails."""
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        lacking(f"{' and '.join(missing)} must be installed for this test.")


def lacking(message):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
