"""The machine that a benchmark runs on."""

import platform
from functools import cache
from importlib.metadata import version

import cpuinfo
from pydantic import BaseModel

from funjai.system.cores import count_usable_cores


class Hardware(BaseModel, frozen=True):
    """The processor, the usable core count, the operating system, and the versions of Python and Numba."""

    processor: str
    cores: int
    system: str
    versions: str

    def __str__(self) -> str:
        return f"{self.processor}, {self.cores} cores, {self.system}, {self.versions}"


@cache
def describe_hardware() -> Hardware:
    """Return the description of this machine."""
    return Hardware(
        processor=cpuinfo.get_cpu_info().get("brand_raw", platform.machine()),
        cores=count_usable_cores(),
        system=f"{platform.system()} {platform.machine()}",
        versions=f"Python {platform.python_version()}, Numba {version('numba')}",
    )
