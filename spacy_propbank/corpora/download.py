"""A source's needed files from the network, as names and contents."""

import io
import os
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from http.client import HTTPException
from urllib.request import urlopen

from ..errors import PropBankError
from .sources import Source

_TIMEOUT_SECONDS = 60


class DownloadError(PropBankError):
    """A failure that another attempt may not meet."""


def download(source: Source) -> Iterator[tuple[str, bytes]]:
    return _from_archive(source) if source.commit is None else _from_git(source, source.commit)


def _from_archive(source: Source) -> Iterator[tuple[str, bytes]]:
    try:
        with urlopen(source.url, timeout=_TIMEOUT_SECONDS) as response:
            archive = zipfile.ZipFile(io.BytesIO(response.read()))
        for member in archive.namelist():
            if source.needs(name := member.partition("/")[2]):
                yield name, archive.read(member)
    except (OSError, HTTPException, zipfile.BadZipFile, zlib.error) as error:
        raise DownloadError(str(error)) from None


def _from_git(source: Source, commit: str) -> Iterator[tuple[str, bytes]]:
    """Two requests, however many files: one for the commit's listing, one for the needed ones.

    Nothing is checked out, so no setting of the user's changes the line ends.
    """
    if shutil.which("git") is None:
        raise PropBankError(f"Downloading {source.folder} needs git 2.29 or later. Install it.")
    with tempfile.TemporaryDirectory() as folder:
        fetch = ("fetch", "--quiet", "--no-tags", "--filter=blob:none", "origin")
        _git(folder, "init", "--bare")
        _git(folder, "remote", "add", "origin", source.url)
        _git(folder, *fetch, "--depth=1", commit)
        blobs = {}
        for entry in _git(folder, "ls-tree", "-rz", commit).split(b"\0")[:-1]:
            details, _, path = entry.partition(b"\t")
            if source.needs(name := os.fsdecode(path)):
                blobs[name] = details.split()[2] + b"\n"
        wanted = b"".join(blobs.values())
        _git(folder, *fetch, "--stdin", stdin=wanted)
        contents = io.BytesIO(_git(folder, "cat-file", "--batch=%(objectsize)", stdin=wanted))
    for name in blobs:
        yield name, contents.read(int(contents.readline()))
        contents.readline()


def _git(folder: str, *arguments: str, stdin: bytes = b"") -> bytes:
    settings = (
        # A server would take our having the commit for our having its files, and send none.
        "fetch.negotiationAlgorithm=noop",
        "http.lowSpeedLimit=1",
        f"http.lowSpeedTime={_TIMEOUT_SECONDS}",
    )
    options = [word for setting in settings for word in ("-c", setting)]
    result = subprocess.run(
        ["git", f"--git-dir={folder}", *options, *arguments],
        input=stdin,
        capture_output=True,
        env=os.environ | {"GIT_TERMINAL_PROMPT": "0"},
    )
    if result.returncode:
        raise DownloadError(" ".join(result.stderr.decode(errors="replace").split()[:60]))
    return result.stdout
