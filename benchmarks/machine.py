"""What Linux says of the machine and of this process."""

import os
import platform
from pathlib import Path

_INSTRUCTIONS = ("avx2", "avx512_vnni", "avx512_bf16", "amx_int8", "asimddp", "i8mm", "bf16")


def describe_machine() -> str:
    processor = _read_fields("/proc/cpuinfo")
    name = processor.get("model name", platform.machine())
    flags = processor["flags" if "flags" in processor else "Features"].split()
    instructions = ", ".join(flag for flag in _INSTRUCTIONS if flag in flags)
    memory = _megabytes(_read_fields("/proc/meminfo")["MemTotal"]) / 1000
    return f"{name} ({instructions}), {len(usable_cores())} cores, {memory:.0f} GB"


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


def resident_megabytes() -> float:
    return _megabytes(_read_fields("/proc/self/status")["VmRSS"])


def peak_megabytes() -> float:
    """Unlike getrusage's peak, this one is not inherited from the parent process."""
    return _megabytes(_read_fields("/proc/self/status")["VmHWM"])


def _megabytes(field: str) -> float:
    return int(field.removesuffix("kB")) * 1024 / 1e6


def _read_fields(path: str) -> dict[str, str]:
    lines = (line.partition(":") for line in Path(path).read_text().splitlines())
    return {name.strip(): value.strip() for name, _, value in lines}
