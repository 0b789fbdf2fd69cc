import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.claims.anaphora import points_back
from models.claims.checking import find_fault
from models.claims.restating import Kind, restate, third_person
from models.claims.shortening import plainer, wordings
from models.claims.verbs import agree, plural, singular


@pytest.mark.parametrize(
    ("sentence", "predicate"),
    [
        ("In this paper, we propose a parser.", "propose a parser"),
        ("This article describes a parser and shows its use.", "describe a parser and show its use"),
        ("We test it on a set introduced in this paper.", "test it on a set introduced in this paper"),
        ("To save memory, we also cache chart cells.", "cache chart cells"),
        ("We close this gap by introducing a faster parser.", "introduce a faster parser"),
        ("We propose Quill, a parser, to address these two issues.", "propose Quill, a parser"),
        ("We study this trade-off, and propose a faster parser.", "propose a faster parser"),
        ("We do not solve this problem by using tries.", "do not solve this problem by using tries"),
        ("We have developed a parser and tested the lexer.", "develop a parser and test the lexer"),
        ("This note formally defines tries and lists the uses.", "formally define tries and list the uses"),
        ("This paper maps roads, across the border.", "map roads, across the border"),
        ("Our main contribution is a parser for maps.", "present a parser for maps"),
        ("A new parser, Quill, is proposed to read maps.", "propose a new parser, Quill, to read maps"),
        ("A method for tiling maps is presented.", "present a method for tiling maps"),
        ("It is shown that tries compress well.", "show that tries compress well"),
        ("Under a convex loss, we prove that it converges.", "prove that, under a convex loss, it converges"),
    ],
)
def test_what_the_authors_do_loses_only_its_subject(sentence, predicate):
    claim = restate(sentence)
    assert (claim.kind, claim.predicate) == (Kind.ACT, predicate)


def test_what_others_do_is_only_noted():
    claim = restate("Previous methods prune whole layers.")
    assert (claim.kind, claim.predicate) == (Kind.REMARK, "note that previous methods prune whole layers")


def test_a_first_word_loses_its_capital_only_where_it_is_no_name():
    assert restate("Quill lexers stall.").predicate == "note that Quill lexers stall"
    assert restate("Chart lexers stall.", {"chart"}).predicate == "note that chart lexers stall"


@pytest.mark.parametrize(
    ("clause", "points"),
    [
        ("propose a parser for this task", True),
        ("evaluate the method on maps", True),
        ("reduce the size of its memory", True),
        ("propose a parser and bound its memory", False),
        ("tag and parse at the same time", False),
        ("build a trie, and compress this trie", False),
    ],
)
def test_a_clause_that_needs_the_sentence_before_is_noticed(clause, points):
    assert points_back(clause) == points


def test_the_we_of_a_lesser_clause_is_not_the_subject():
    assert restate("Since we cache chart cells, our parser is fast.").kind is Kind.REMARK


def test_an_outcome_keeps_its_own_subject():
    claim = restate("Our parser runs in linear time.")
    assert third_person(claim.statement) == "Their parser runs in linear time"


@pytest.mark.parametrize(
    "sentence", ["Can we parse faster?", "Results", "We share it at https://example.org/x."]
)
def test_a_question_a_fragment_or_a_link_claims_nothing(sentence):
    assert restate(sentence) is None


def test_a_sole_author_takes_singular_verbs():
    assert (
        agree("study tries and show that they shrink", singular) == "studies tries and shows that they shrink"
    )
    assert agree("use a gate to rank and compare heads", singular) == "uses a gate to rank and compare heads"
    assert agree("jointly learn two gates", singular) == "jointly learns two gates"
    assert [plural(verb) for verb in ("studies", "addresses", "uses", "has")] == [
        "study",
        "address",
        "use",
        "have",
    ]


def test_praise_goes_and_meaning_stays():
    assert plainer("propose a novel index that utilizes a trie") == "propose an index that uses a trie"
    assert plainer("predict the effect of a new drug") == "predict the effect of a new drug"


@pytest.mark.parametrize(
    "claim",
    [
        "show that the sparse index for large code bases, which uses trigrams, beats the dense one",
        "show that the sparse index is faster on large code bases, while the dense one wins only if trained",
        "show that ten sparse code indexes---all of which use trigram lists---are slow",
        "propose a sparse trigram code index, analyze its query latency, and evaluate it on logs",
        "present the trigram search tool Quill, a sparse index that halves latency",
        "propose a method for sparse code search by assuming that queries are short",
        "compare two sparse code indexes: (i) one of trigram lists; (ii) one of suffix arrays",
    ],
)
def test_a_claim_is_not_cut_where_the_rest_matters(claim):
    assert wordings(claim)[-1] == claim
    assert all(text.endswith("indexes") for text in wordings(claim)[:-1])


WORDS = "We we propose show that a novel index , which and is not ( ) ; In this paper our Our by using trie"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=2, max_size=30))
def test_any_sentence_is_restated_or_passed_over_and_never_speaks_as_we(words):
    if claim := restate(" ".join(words) + "."):
        said = third_person(claim.predicate)
        assert all(find_fault(text, said) != "first_person" for text in wordings(plainer(said)))
