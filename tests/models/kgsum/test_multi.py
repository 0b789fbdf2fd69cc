"""KGSum through the real models. The papers are made up for these tests."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from models.errors import InputError, Interrupted
from models.graph.kgtext import Term, parse_kgtext
from models.kgsum.steering import names
from models.requests import MultiRequest
from models.runtime.run import Run

EXAMPLE = json.loads((Path(__file__).parents[3] / "examples" / "multi.json").read_text())
SHORT = [{"id": "a", "abstract": "We sort strings faster."}, {"id": "b", "abstract": "We compress tries."}]


@pytest.fixture(scope="module")
def summarize(engine):
    def ask(papers=None, citing=None, **options):
        body = {"papers": papers, "citing": citing} if papers else EXAMPLE
        return engine.multi(MultiRequest(**{**body, "options": options}))

    return ask


@pytest.fixture(scope="module")
def example(summarize):
    return summarize()


def codes(result):
    return {(warning.code, warning.paper) for warning in result.warnings}


def about(result, paper):
    return " ".join(sentence.text for sentence in result.sentences if paper in sentence.papers)


def test_every_paper_is_cited_with_evidence_from_itself(example):
    references = {reference.id: reference for reference in example.references}
    assert {paper for sentence in example.sentences for paper in sentence.papers} == set(references)
    assert all(r.label in about(example, r.id) for r in references.values() if not r.citing)
    for sentence in example.sentences:
        assert sentence.origin == "generated"
        assert not sentence.papers or {e.paper for e in sentence.evidence} == set(sentence.papers)
        assert all(
            references[e.paper].sections[e.section][e.start : e.end] == e.text for e in sentence.evidence
        )


def test_it_relates_papers_and_ends_on_the_users_own(example):
    assert any(len(sentence.papers) > 1 for sentence in example.sentences)
    own = example.references[-1].id
    assert example.sentences[-1].papers == [own]
    assert not [
        s.text
        for s in example.sentences
        if set(s.papers) - {own} and re.search(r"\b([Ww]e|[Oo]ur)\b", s.text)
    ]


def test_kgtext_holds_only_the_graph_and_gives_the_same_summary_again(summarize, example):
    (line,) = parse_kgtext(example.kgtext)
    listed = {term.name for term in line.entities}
    assert len(listed) >= 6
    assert listed <= {entity.name for entity in example.kg.entities}
    assert all({triple.head, triple.tail} <= listed for triple in line.triples)
    assert summarize(kgtext=example.kgtext).summary == example.summary


def test_an_edit_of_kgtext_steers_the_summary(summarize, example):
    (line,) = parse_kgtext(example.kgtext)
    gone = next(term for term in reversed(line.entities) if names(example.summary, term.name))
    unsaid = [
        e for e in example.kg.entities if not names(example.summary, e.name) and e.name not in example.kgtext
    ]
    new = next(Term(e.type, e.name) for e in unsaid if e.mentions[0].section == "abstract")
    result = summarize(kgtext=str(replace(line, entities=(*(t for t in line.entities if t != gone), new))))
    assert not names(result.summary, gone.name)
    assert names(result.summary, new.name)


def test_kgtext_cannot_put_words_into_a_papers_mouth(summarize):
    result = summarize(SHORT, kgtext="The entities and types are: <method> Zorvex. The relations are: none.")
    assert "Zorvex" not in result.summary
    assert ("kgtext_not_followed", None) in codes(result)


def test_kgtext_needs_a_line_for_each_paragraph(summarize, example):
    with pytest.raises(InputError, match="2 line"):
        summarize(SHORT, kgtext=f"{example.kgtext}\n{example.kgtext}")


@pytest.mark.parametrize("planted", range(3))
def test_a_planted_term_stays_with_its_paper(summarize, planted):
    papers = [
        {"id": f"p{n}", "abstract": f"We propose {'Zorvex, ' * (n == planted)}a {kind} index of code. "
         f"Our index answers queries in {n + 2} milliseconds."}
        for n, kind in enumerate(["sparse", "dense", "hybrid"])
    ]  # fmt: skip
    clauses = [clause for sentence in summarize(papers).sentences for clause in sentence.clauses]
    assert {paper for clause in clauses if "Zorvex" in clause.text for paper in clause.papers} == {
        f"p{planted}"
    }


def test_short_input_is_not_padded(summarize):
    assert summarize(SHORT).summary == "[1] sort strings faster. [2] compress tries."


@pytest.mark.parametrize("limit", [20, 35, 70])
def test_a_word_limit_is_kept_in_whole_sentences_and_reported(summarize, limit):
    result = summarize(max_words=limit)
    assert 0 < len(re.sub(r"\[\d+\]", "", result.summary).split()) <= limit
    assert all(sentence.text.endswith(".") for sentence in result.sentences)
    cited = {paper for sentence in result.sentences for paper in sentence.papers}
    left_out = {("left_out", reference.id) for reference in result.references if reference.id not in cited}
    assert {("max_words", None), *left_out} <= codes(result)


def test_a_papers_own_markers_and_special_tokens_are_not_ours(summarize):
    papers = [
        {"id": "a", "abstract": "We extend the solver of [7] to meshes."},
        {"id": "b", "abstract": "We add a <mask> and a </s> token to each line, following @cite."},
    ]
    result = summarize(papers)
    assert set(re.findall(r"\[\d+\]|@cite", result.summary)) == {"[1]", "[2]"}
    assert "</s>" in about(result, "b")


def test_a_name_that_is_used_twice_keeps_its_spelling(summarize):
    paper = {
        "id": "c",
        "abstract": "We extend BioMedRoBERTa. We show that BioMedRoBERTa-XL beats BioMedRoBERTa.",
    }
    spelled = re.findall(r"Bio[\w-]*", summarize([paper, SHORT[0]]).summary)
    assert spelled
    assert set(spelled) <= {"BioMedRoBERTa", "BioMedRoBERTa-XL"}


@pytest.mark.parametrize(
    ("style", "start"),
    [
        ("author-year", "Solo (2020) sorts strings faster."),
        ("latex", r"\citet{a} sorts strings faster."),
        ("pandoc", "@a sorts strings faster."),
    ],
)
def test_a_marker_is_the_subject_in_each_style(summarize, style, start):
    papers = [SHORT[0] | {"authors": ["A. Solo"], "year": 2020}, SHORT[1]]
    assert summarize(papers, citation_style=style).sentences[0].text == start


def test_a_long_paper_is_read_through_its_contribution_with_a_warning(summarize):
    filler = " ".join(f"Index {number} was slow on some queries." for number in range(100))
    papers = [
        {"id": "long", "abstract": f"{filler} We propose a trigram index for code search."},
        {"id": "endless", "abstract": "graph kernels, " * 400},
    ]
    result = summarize(papers)
    assert "trigram index for code search" in about(result, "long")
    assert {("long_paper", "long"), ("long_paper", "endless")} <= codes(result)
    assert len(result.summary.split()) < 60


def test_a_paper_that_cannot_be_read_costs_a_warning(summarize):
    result = summarize(
        [*SHORT, {"id": "han", "abstract": "我们提出一种新的方法。"}, {"id": "word", "abstract": "x" * 5000}]
    )
    assert {("unreadable_paper", "han"), ("unreadable_paper", "word")} <= codes(result)


def test_with_no_claim_to_write_from_the_paper_is_quoted(summarize):
    result = summarize([{"id": "q", "abstract": "Can we parse in linear time?"}, SHORT[0]])
    assert (result.sentences[0].origin, result.sentences[0].text) == (
        "extracted",
        "[1] write: “Can we parse in linear time?”",
    )


def test_a_sole_authors_words_are_quoted_unchanged(summarize):
    question = "Can parsers tag words and show their trees?"
    result = summarize([{"id": "q", "abstract": question, "authors": ["A. Solo"]}, SHORT[0]])
    assert result.sentences[0].text == f"[1] writes: “{question}”"


def test_many_papers_are_grouped_by_topic_and_ordered_by_year(summarize):
    tasks = ["machine translation", "image segmentation"]
    papers = [
        {
            "id": f"p{n}",
            "year": 2020 - n,
            "abstract": f"We propose a network of {n + 2} layers for {tasks[n % 2]}.",
        }
        for n in range(12)
    ]
    result = summarize(papers)
    assert len(result.summary.split("\n\n")) == len(result.kgtext.splitlines()) == 2
    for paragraph in (0, 1):
        said = [s for s in result.sentences if s.paragraph == paragraph]
        order = [int(c.papers[0][1:]) for s in said for c in s.clauses if len(c.papers) == 1]
        assert order in ([10, 8, 6, 4, 2, 0], [11, 9, 7, 5, 3, 1])
    assert summarize(papers, kgtext=result.kgtext).summary == result.summary


def test_a_stopped_run_ends_and_the_engine_goes_on(engine, summarize):
    run = Run(on_stage=lambda stage: stage == "kgtext" and run.stop())
    with pytest.raises(Interrupted):
        engine.multi(MultiRequest(**EXAMPLE), run)
    assert "summary" not in run.timings
    assert len(summarize(SHORT).sentences) == 2
