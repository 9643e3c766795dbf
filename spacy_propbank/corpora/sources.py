"""Where each corpus comes from, and which of its files are used."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import PropBankError


@dataclass(frozen=True, slots=True)
class Source:
    """Part of a public repository, as it was at one commit."""

    folder: str
    """Its place in the assets, and in a folder of local copies."""
    url: str
    """A git repository or, if there is no `commit`, a zip archive of one top folder."""
    pattern: str
    """A regular expression for the needed files' paths in it."""
    checksum: str
    """Of the needed files: see `compute_checksum`."""
    commit: str | None = None

    def needs(self, name: str) -> bool:
        return re.fullmatch(self.pattern, name) is not None

    def names_in(self, folder: Path) -> list[str]:
        """The needed files' paths in an unpacked copy, sorted."""
        files = (path for path in folder.rglob("*") if path.is_file())
        return sorted(filter(self.needs, (path.relative_to(folder).as_posix() for path in files)))

    def compute_checksum(self, folder: Path) -> str:
        """SHA-256 over the needed files' names and contents in an unpacked copy."""
        digest = hashlib.sha256()
        for name in self.names_in(folder):
            digest.update(name.encode() + b"\0")
            digest.update(hashlib.sha256((folder / name).read_bytes()).digest())
        return digest.hexdigest()

    def locate(self, assets: Path) -> Path:
        """Its folder in the assets. Raises if it has not been fetched."""
        folder = assets / self.folder
        if not folder.is_dir():
            data_set = next(name for name, sources in DATA_SETS.items() if self in sources)
            raise PropBankError(
                f"{folder} is missing. Run `spacy propbank fetch {data_set} --output {assets}`."
            )
        return folder


def _github(folder: str, repository: str, commit: str, pattern: str, checksum: str) -> Source:
    return Source(folder, f"https://github.com/{repository}.git", pattern, checksum, commit)


def _nltk(package: str, pattern: str, checksum: str) -> Source:
    commit = "444941def3726b7d12605b5cfdbf2f906af152a9"
    corpora = f"https://raw.githubusercontent.com/nltk/nltk_data/{commit}/packages/corpora"
    return Source(f"nltk_data/corpora/{package}", f"{corpora}/{package}.zip", pattern, checksum)


PROPBANK_RELEASE = _github(
    "propbank-release",
    "propbank/propbank-release",
    "4abade0b53ce4a181e1d98b3518101c1a44d395a",
    r"LICENSE|docs/evaluation/ewt\.(train|dev|test)\.txt"
    r"|data/(google/ewt|oanc/masc)/\w+/00/(?!wsj_)[^/]+\.gold_skel",
    "3cab010d19404dd6caa95b15876d1d4aa7e8449af1f3dc5f4c109af2afcb0493",
)
UD_EWT = _github(
    "UD_English-EWT",
    "UniversalDependencies/UD_English-EWT",
    "458b69f3824b6490322a8e2f8fd020dd8bd74be7",
    r"LICENSE\.txt|not-to-release/sources/\w+/[^/]+\.conllu",
    "5235e9db20d1948a0b0021b78d925a4dccde49f991f9798323c631ffb563051f",
)
MASC = _github(
    "masc",
    "oanc/masc",
    "7a718b01af317f7ed8e330b0edd8db30c162da24",
    r"1/(ptb|original-annotations/Penn_Treebank)/(?!wsj_)[^/]+\.mrg",
    "6c95fd4db64cb06005b9b10544a3ea6c82ad9b7466041cb68a66a17524b8140c",
)
MASC_RAW = _github(
    "masc-raw",
    "oanc/masc",
    "d0363fe147fab21147c1ab40aa7e20aa3fd14aaa",
    r"masc/annotations/Penn_Treebank/MASC2and3/(?!wsj_)[^/]+\.mrg",
    "5b048d3b8d7d55e80c318308b22826aa4d7de269ed6fe96dd3d8ab21ade445db",
)
FRAMES = _github(
    "propbank-frames",
    "propbank/propbank-frames",
    "ccafedadc65bbb73e8b0dfff47ade8bf4ae7db3e",
    r"LICENSE|frames/[^/]+\.xml",
    "b42b18c0728dbd0132efd43ed16ab4a9094a051e45119bb6f03cb000342ba8f5",
)
# Those of train and dev. The test articles lie in the same folders.
_CRAFT_ARTICLES = """
    11532192 11597317 11897010 12079497 12546709 12585968 12925238 14609438 14611657 14723793
    14737183 15005800 15040800 15061865 15207008 15314655 15314659 15320950 15328533 15345036
    15492776 15550985 15588329 15630473 15676071 15760270 15819996 15836427 15876356 15917436
    15921521 15938754 16098226 16103912 16109169 16110338 16121255 16121256 16216087 16221973
    16255782 16279840 16362077 16433929 16462940 16504143 16504174 16507151 16539743 16579849
    16628246 16670015 16700629 16870721 17002498 17020410 17022820 17069463 17078885 17083276
    17194222 17244351 17425782 17447844 17590087 17608565 17696610
"""
CRAFT = _github(
    "CRAFT",
    "UCDenver-ccp/CRAFT",
    "2abe82b8bb8089448b84937d5f61d8c218011322",
    r"LICENSE\.txt|articles/ids/craft-ids-(train|dev)\.txt"
    r"|(articles/txt|structural-annotation/treebank/penn)/"
    rf"({'|'.join(_CRAFT_ARTICLES.split())})\.(txt|copyright|tree)",
    "295a2ddc1b7064642f28eecd9e66ee1460f55d33c817430e4fe2983ad26b75e5",
)
STATE_UNION = _nltk(
    "state_union",
    r"README|[^/]+\.txt",
    "e408139f60259fc88aefbd167906985555403f3c4b0b01ec19c9b69f79bdfb01",
)
INAUGURAL = _nltk(
    "inaugural",
    r"README|[^/]+\.txt",
    "2c29fe6a32e74627b363cefdad6b9071763653a1262c048b7c7db17dc7c6d5b6",
)
GUTENBERG = _nltk(
    "gutenberg",
    r"README|(?!bible|blake|milton|shakespeare|whitman)[^/]+\.txt",
    "d3fd5c07eeb7ae317c1b72c02e09e5e5cf5e078b4f2916c0035e853569f9cec7",
)
EUROPARL = _nltk(
    "europarl_raw",
    r"english/[^/]+\.en",
    "a33c651b8f3051355f6d939eb152cf57c714f2959802a6150228bdd3bb78bdf4",
)
TREEBANK_SAMPLE = _nltk(
    "treebank",
    r"README|combined/wsj_\d+\.mrg",
    "eb0ba4b45421f2037fe014da8e31de0773e25fb9abd7992a6ad0602d0485a2aa",
)
PROPBANK_I = _nltk(
    "propbank",
    r"README|prop\.txt",
    "7478e3c7df42d13a228c525178a153ec1677b39369a3643e9c2cf985592936b8",
)

DATA_SETS = {
    "ewt": (PROPBANK_RELEASE, UD_EWT),
    "masc": (PROPBANK_RELEASE, UD_EWT, MASC, MASC_RAW),
    "craft": (CRAFT,),
    "rolesets": (FRAMES,),
    "text": (STATE_UNION, INAUGURAL, GUTENBERG, EUROPARL),
    "wsj-sample": (TREEBANK_SAMPLE, PROPBANK_I),
    "frames": (FRAMES, PROPBANK_RELEASE, UD_EWT, MASC, TREEBANK_SAMPLE),
}
"""What each data set is made from, with the dev and test sets that it must not overlap."""
