"""Bring a source's files into the assets, from the network or from a local copy."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import sleep

from tqdm import tqdm

from ..errors import PropBankError
from .download import DownloadError, download
from .sources import Source

LOCAL_VARIABLE = "PROPBANK_DATA"
_RETRY_SECONDS = (2, 8, 30)
"""The wait before each further attempt at a download."""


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
        files = _download(source) if local is None else _read_copy(source, local / source.folder)
        _write(source, files, partial)
        origin = source.url if local is None else local / source.folder
        _verify(source, partial, origin=origin, remedy=_local_route(source))
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return True


def _download(source: Source) -> Iterator[tuple[str, bytes]]:
    for seconds in (*_RETRY_SECONDS, None):
        try:
            yield from download(source)
            return
        except DownloadError as error:
            failure = f"Cannot download {source.folder} ({error})."
            if seconds is None:
                raise PropBankError(
                    f"{failure} Check the network and try again. {_local_route(source)}"
                ) from None
            tqdm.write(f"{failure} Trying again in {seconds} seconds.")
            sleep(seconds)


def _read_copy(source: Source, copy: Path) -> Iterator[tuple[str, bytes]]:
    if not copy.is_dir():
        raise PropBankError(
            f"{LOCAL_VARIABLE} is set, but there is no folder {copy}. "
            f"Unset it to download. {_local_route(source)}"
        )
    return ((name, (copy / name).read_bytes()) for name in source.names_in(copy))


def _write(source: Source, files: Iterable[tuple[str, bytes]], folder: Path) -> None:
    """As plain files: a link in the source never becomes one."""
    for name, contents in tqdm(files, desc=source.folder, unit=" files"):
        path = folder / name
        if not path.resolve().is_relative_to(folder.resolve()):
            raise PropBankError(f"{source.url} holds {name}, outside its own folder.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)


def _verify(source: Source, folder: Path, *, origin: Path | str, remedy: str) -> None:
    checksum = source.compute_checksum(folder)
    if checksum != source.checksum:
        raise PropBankError(
            f"The files in {origin} are not those of the pinned release: their checksum is "
            f"{checksum}, not {source.checksum}. {remedy}"
        )


def _local_route(source: Source) -> str:
    copy = f"commit {source.commit} of" if source.commit else "the top folder of"
    return (
        f"To use a local copy, put {copy} {source.url} at DATA/{source.folder}, "
        f"and set {LOCAL_VARIABLE}=DATA."
    )
