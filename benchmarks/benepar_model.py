"""benepar's ChartParser in the shape of benepar_en3.

That is T5-small's encoder and decoder, two partitioned layers and a tag head. The released model's
widths and dropout rates are assumed to be benepar's defaults.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from nltk import Tree

ENCODER = "google-t5/t5-small"


@dataclass(frozen=True)
class Example:
    """A sentence as ChartParser takes it."""

    words: Sequence[str]
    space_after: Sequence[bool]
    tree: Tree | None = None

    def pos(self) -> list[tuple[str, str]]:
        return self.tree.pos() if self.tree else [(word, "UNK") for word in self.words]


def make_parser(
    tags: dict[str, int], labels: dict[str, int], *, encoder: str = ENCODER, force_root: bool = True
) -> ChartParser:
    settings = HParams(
        use_chars_lstm=False,
        use_pretrained=True,
        pretrained_model=encoder,
        use_encoder=True,
        num_layers=2,
        d_model=1024,
        num_heads=8,
        d_kv=64,
        d_ff=2048,
        encoder_max_len=512,
        morpho_emb_dropout=0.2,
        attention_dropout=0.2,
        relu_dropout=0.1,
        residual_dropout=0.2,
        d_label_hidden=256,
        force_root_constituent=force_root,
        predict_tags=True,
        d_tag_hidden=256,
        tag_loss_scale=5.0,
    )
    return ChartParser(tags, labels, None, settings, pretrained_model_path=None)
