"""Which Chinese sentence says which English one, judged by word pairs."""

from twindoc.alignment.lexicon import Lexicon
from twindoc.alignment.matching import Link, align
from twindoc.alignment.splitting import sentence_spans, sentences
from twindoc.alignment.stemming import stem, stems

__all__ = ["Lexicon", "Link", "align", "sentence_spans", "sentences", "stem", "stems"]
