import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.text.sentences import sentence_spans, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Unlike Varn et al. [2019], we prune heads.", "Oskel et al. (2020) distil them instead."],
        ["We segment leaves of Brassica oleracea var. capitata with a U-Net.", "Recall rises."],
        ["We factorise the matrix W.", "The factors encode topics, styles, etc.", "Training takes an hour."],
        ["We follow Varn et al.", "We also prune."],
        ["We follow Varn et al. [3].", "Pruning helps."],
        ["Some models, e.g. BERT, are slow (cf. Fig. 2).", "Ours is not."],
        ["We grow E. coli at approx. 37 degrees.", "mRNA levels rise."],
        ["Heads are redundant.[3]", "Gates close them."],
        ["Is it fast?", "It is."],
        ["We factorise the matrix W.", "Training takes an hour."],
        ["We thank A. Varn and Bo C. Oskel for the data.", "It is public."],
        ["The bound grows with the number of weights w.", "This result is tight."],
        ["Most players buffer <5 seconds of video.", "We buffer >30 seconds."],
        ["Two flaws remain: (1) Slow joins; (2) Large logs.", "To mend them, we batch writes."],
        ["We serve ASP.NET pages.", "They load quickly."],
    ],
    ids=lambda sentences: " ".join(sentences)[:60],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_forgotten_space_ends_a_sentence_but_no_name_or_number():
    assert split_sentences("We index code with trigrams.Queries run on Node.js in 2.5 ms.") == [
        "We index code with trigrams.",
        "Queries run on Node.js in 2.5 ms.",
    ]


def test_fragments_are_not_glued_to_the_sentences_around_them():
    text = "Motivation\n\nParsers are slow.\n\n*\n\nWe cache chart cells."
    assert split_sentences(text) == ["Motivation", "Parsers are slow.", "*", "We cache chart cells."]


WHOLE = [
    "Unlike Varn et al. [2019], we prune heads.",
    "Oskel et al. (2020) distil them instead.",
    "We segment Brassica oleracea var. capitata with a U-Net.",
    "The factors encode topics, styles, etc.",
    "Queries run on Node.js in 2.5 ms.",
    "Naïve α-joins cost 5 € (see Fig. 2).",
    "We factorise the matrix W.",
    "BERT is slow [3, 4].",
]


@given(st.lists(st.sampled_from(WHOLE), max_size=5))
def test_joined_sentences_come_apart_again(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


PIECES = st.sampled_from([*' \n.?"()[]。é😀', "We", "et al.", "etc.", "W.", "2.5", "sort", ". The "])


@given(st.lists(PIECES, max_size=25).map("".join) | st.text(max_size=40))
def test_spans_are_in_order_and_lose_nothing_but_spaces(text):
    spans = sentence_spans(text)
    pieces = [text[start:end] for start, end in spans]
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(piece and piece == piece.strip() and "\n" not in piece for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
