"""Bring a source's files into the assets, from its archive or from a local copy."""

import shutil
import tempfile
import zipfile
import zlib
from http.client import HTTPException
from pathlib import Path
from typing import IO
from urllib.request import urlopen

from tqdm import tqdm

from ..errors import PropBankError
from .sources import Source

LOCAL_VARIABLE = "PROPBANK_DATA"
_TIMEOUT_SECONDS = 60


def fetch(source: Source, assets: Path, *, local: Path | None = None) -> bool:
    """Fetch a source, from the folder `local` if given. False if it was there already.

    Its folder gets its name only when it is whole and has the right checksum.
    """
    target = assets / source.folder
    if target.exists():
        _verify(source, target, origin=target, remedy="Delete that folder and fetch again.")
        return False
    partial = target.with_name(f".{target.name}.partial")
    if partial.exists():
        shutil.rmtree(partial)
    partial.mkdir(parents=True)
    try:
        if local is None:
            with tempfile.TemporaryFile(dir=partial) as archive:
                _download(source, archive)
                _unpack(source, archive, partial)
        else:
            _copy(source, local / source.folder, partial)
        origin = source.url if local is None else local / source.folder
        _verify(source, partial, origin=origin, remedy=_local_route(source))
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return True


def _download(source: Source, archive: IO[bytes]) -> None:
    try:
        with urlopen(source.url, timeout=_TIMEOUT_SECONDS) as response:
            size = int(response.headers.get("Content-Length", 0)) or None
            with tqdm.wrapattr(response, "read", total=size, desc=source.folder) as stream:
                shutil.copyfileobj(stream, archive)
    except (OSError, HTTPException) as error:
        raise PropBankError(
            f"Cannot download {source.folder} ({error}). Check the network and try again. "
            + _local_route(source)
        ) from None


def _unpack(source: Source, archive: IO[bytes], folder: Path) -> None:
    """Write the needed members as plain files: a link in the archive never becomes one."""
    try:
        with zipfile.ZipFile(archive) as members:
            for member in members.namelist():
                name = member.partition("/")[2]
                if not source.needs(name):
                    continue
                if not (folder / name).resolve().is_relative_to(folder.resolve()):
                    raise PropBankError(f"{source.url} holds {member}, outside its own folder.")
                with members.open(member) as contents:
                    _write(contents, folder / name)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise PropBankError(
            f"The download of {source.folder} is damaged or incomplete ({error}). Try again. "
            + _local_route(source)
        ) from None


def _copy(source: Source, copy: Path, folder: Path) -> None:
    if not copy.is_dir():
        raise PropBankError(
            f"{LOCAL_VARIABLE} is set, but there is no folder {copy}. "
            f"Unset it to download. {_local_route(source)}"
        )
    for name in tqdm(source.names_in(copy), desc=source.folder, unit=" files"):
        with (copy / name).open("rb") as contents:
            _write(contents, folder / name)


def _write(contents: IO[bytes], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        shutil.copyfileobj(contents, file)


def _verify(source: Source, folder: Path, *, origin: Path | str, remedy: str) -> None:
    checksum = source.compute_checksum(folder)
    if checksum != source.checksum:
        raise PropBankError(
            f"The files in {origin} are not those of the pinned release: their checksum is "
            f"{checksum}, not {source.checksum}. {remedy}"
        )


def _local_route(source: Source) -> str:
    return (
        f"To use a local copy, unpack {source.url}, move its top folder to DATA/{source.folder}, "
        f"and set {LOCAL_VARIABLE}=DATA."
    )
