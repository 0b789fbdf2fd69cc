"""Measures of whether a multi summary credits the right papers, in its own words."""

import re
from collections.abc import Callable

from sklearn.feature_extraction.text import TfidfVectorizer

from models.evaluation.intervals import Ratio, percent
from models.intake import Cluster
from models.results import Marker, Result, SummarySentence
from models.styles import join_names

Entails = Callable[[str, str], bool]
"""Whether a paper's text entails a claim."""
_COPIED_WORDS = 20
_FEWEST_TO_RELATE = 4


def anonymous(sentence: SummarySentence) -> str:
    """The sentence with `@cite` for each cited paper, as gold paragraphs have it."""

    def marker(part: Marker) -> str:
        cited = ["@cite"] * len(part.papers)
        return join_names(cited) if part.subject else " ".join(cited)

    return "".join(marker(part) if isinstance(part, Marker) else part for part in sentence.parts)


def as_claim(clause: str) -> str:
    """A clause as its paper would say it."""
    own = re.sub(r"\b(?:Their|their)\b", lambda word: "Our" if word[0] == "Their" else "our", clause)
    return f"{own if clause[:1].isupper() else f'We {clause}'}".rstrip(".") + "."


def trust(result: Result, cluster: Cluster) -> dict[str, Ratio]:
    texts = _cited_texts(cluster)
    citing = _citing_sentences(result, texts)
    named = [texts.keys() & sentence.papers for sentence in citing]
    is_closest = _closest_test(texts, cluster)
    alone = [
        is_closest(anonymous(s), *papers) for s, papers in zip(citing, named, strict=True) if len(papers) == 1
    ]
    clauses = [
        is_closest(clause.text, *clause.papers)
        for sentence in citing
        for clause in sentence.clauses
        if len(clause.papers) == 1 and clause.papers[0] in texts
    ]
    copies = [
        any(_runs(anonymous(sentence)) & _runs(texts[paper]) for paper in papers)
        for sentence, papers in zip(citing, named, strict=True)
    ]
    relates = [any(len(papers) > 1 for papers in named)] if len(texts) >= _FEWEST_TO_RELATE else []
    return {
        "Clusters in which every paper is cited": _share([set().union(*named) == texts.keys()]),
        "One-paper sentences closest, by TF-IDF, to their paper": _share(alone),
        "One-paper clauses closest, by TF-IDF, to their paper": _share(clauses),
        "Sentences with the origin `generated`": _share([s.origin == "generated" for s in result.sentences]),
        "Citing sentences that copy 20 words in a row": _share(copies),
        "Clusters of four or more papers in which a sentence relates two": _share(relates),
    }


def entailment(result: Result, cluster: Cluster, entails: Entails) -> dict[str, Ratio]:
    """A sentence counts if each of its clauses is entailed by every paper that the clause cites."""
    texts = _cited_texts(cluster)
    verdicts: dict[bool, list[bool]] = {False: [], True: []}
    for sentence in _citing_sentences(result, texts):
        claims = [(texts[p], as_claim(c.text)) for c in sentence.clauses for p in c.papers if p in texts]
        holds = bool(claims) and all(entails(*claim) for claim in claims)
        verdicts[len(texts.keys() & sentence.papers) > 1].append(holds)
    return {
        "Citing sentences entailed by what they cite": _share(verdicts[False] + verdicts[True]),
        "Those about one paper": _share(verdicts[False]),
        "Those about several papers": _share(verdicts[True]),
    }


def _cited_texts(cluster: Cluster) -> dict[str, str]:
    return {paper.id: " ".join(paper.sections.values()) for paper in cluster.papers}


def _citing_sentences(result: Result, texts: dict[str, str]) -> list[SummarySentence]:
    """Neither an opening nor a sentence about the user's own paper cites anything."""
    return [sentence for sentence in result.sentences if texts.keys() & sentence.papers]


def _closest_test(texts: dict[str, str], cluster: Cluster) -> Callable[[str, str], bool]:
    """With scikit-learn's TF-IDF, so that the score is not made by the code that it scores."""
    own = [" ".join(cluster.citing.sections.values())] if cluster.citing else []
    tfidf = TfidfVectorizer(stop_words="english").fit([*own, *texts.values()])
    papers = tfidf.transform(texts.values())

    def is_closest(text: str, paper: str) -> bool:
        similarities = (papers @ tfidf.transform([text]).T).toarray().ravel()
        return bool(similarities[list(texts).index(paper)] == similarities.max() > 0)

    return is_closest


def _runs(text: str) -> set[tuple[str, ...]]:
    """KGSum avoids copying by a test of its own, which must not be the one that scores it."""
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + _COPIED_WORDS]) for at in range(len(words) - _COPIED_WORDS + 1)}


def _share(outcomes: list[bool]) -> Ratio:
    return percent(sum(outcomes), len(outcomes))
