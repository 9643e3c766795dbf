"""Constituency trees and PropBank semantic roles for spaCy."""

from .corpora.frames import read_rolesets
from .display import render
from .errors import AnnotationError, ModelError, NonConstituentError, PropBankError
from .pipeline.constituents import Constituent
from .pipeline.exports import (
    parse_tokenized,
    to_allennlp,
    to_json,
    to_rows,
    to_span_group,
    to_statement_rows,
    tokenized_doc,
)
from .pipeline.extensions import register_extensions
from .pipeline.frames import Argument, Frame
from .pipeline.statements import Context, Part, Statement
from .search.errors import PatternError
from .search.matches import TreeMatch, TreeNode
from .search.pattern import TreePattern

__all__ = [
    "AnnotationError",
    "Argument",
    "Constituent",
    "Context",
    "Frame",
    "ModelError",
    "NonConstituentError",
    "Part",
    "PatternError",
    "PropBankError",
    "Statement",
    "TreeMatch",
    "TreeNode",
    "TreePattern",
    "parse_tokenized",
    "read_rolesets",
    "register_extensions",
    "render",
    "to_allennlp",
    "to_json",
    "to_rows",
    "to_span_group",
    "to_statement_rows",
    "tokenized_doc",
]

register_extensions(benepar_names=False)
