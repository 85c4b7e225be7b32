# SPDX-License-Identifier: GPL-2.0
"""Freeze the machine when asked, as for hwlat-gaps.sh."""
import runpy
from pathlib import Path

operate = runpy.run_path(str(Path(__file__).with_name("hwlat-gaps.py")))["operate"]
