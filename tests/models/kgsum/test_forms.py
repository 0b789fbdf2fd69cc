import pytest

from models.documents import read_document
from models.kgsum import forms
from models.papers import Paper

PAPER = read_document("a", Paper(abstract="We sort strings."))


def written(parts):
    return parts and "".join(part if isinstance(part, str) else "[1]" for part in parts)


@pytest.mark.parametrize(
    ("clause", "sentence"),
    [
        ("propose Quill, a parser for maps", "Quill [1] is a parser for maps"),
        ("present the Chart Parser (CP), an exact parser", "The Chart Parser (CP) [1] is an exact parser"),
        ("compare Quill, a parser, with others", None),
        ("propose Quill, a parser, and show that it is fast", None),
        ("propose Quill, a parser that extends their lexer", None),
        ("propose Chart Networks, a family of parsers", None),
        ("propose Quill, a parser, to read maps", None),
    ],
)
def test_a_name_is_the_subject_only_of_its_own_description(clause, sentence):
    assert written(forms.named(PAPER, clause)) == sentence


@pytest.mark.parametrize(
    ("clause", "sentence"),
    [
        ("propose a parser for maps", "A parser for maps is proposed by [1]"),
        ("study the problem of tiling maps", "The problem of tiling maps is studied by [1]"),
        ("propose a parser and a lexer", None),
        ("propose a parser that reads maps", None),
        ("propose a use for their parser", None),
        ("show a gain in speed", None),
    ],
)
def test_only_one_short_object_becomes_a_passive_subject(clause, sentence):
    assert written(forms.passive(PAPER, clause)) == sentence
