"""How time and memory grow with the input, what the cache saves, and what a second worker adds.

python benchmarks/scaling.py test.jsonl
"""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from common import Served, arguments, serving, workload

from models.corpora.xscience import abstracts_of, read_xscience
from models.runtime.options import RuntimeOptions, available_cores
from models.text.sentences import split_sentences


def report(service: Served, name: str, route: str, body: dict[str, Any]) -> None:
    seconds, _ = service.timed(route, body)
    print(f"{name}: {seconds:.1f} s, the worker's peak so far {service.worker_peak_megabytes():.0f} MB")


def jobs_a_second(workers: int, bodies: list[dict[str, Any]]) -> float:
    with serving(threads=1, workers=workers) as service, ThreadPoolExecutor(2 * workers) as clients:
        began = time.perf_counter()
        list(clients.map(lambda body: service.timed("multi", body), bodies))
        return len(bodies) / (time.perf_counter() - began)


def main() -> None:
    options = arguments(__doc__).parse_args()
    abstracts = iter(abstracts_of(read_xscience(options.data)))

    def unseen(count: int) -> list[dict[str, str]]:
        return [{"abstract": next(abstracts)} for _ in range(count)]

    def long_paper(count: int) -> dict[str, Any]:
        sentences: list[str] = []
        while len(sentences) < count:
            sentences += split_sentences(next(abstracts))
        return {"sections": [{"text": " ".join(sentences[:count])}]}

    with serving(threads=available_cores(), cache_bytes=RuntimeOptions.cache_bytes) as service:
        report(service, "5 papers", "multi", {"papers": (five := unseen(5))})
        report(service, "the same 5 and one more", "multi", {"papers": five + unseen(1)})
        for count in (50, 200):
            report(service, f"{count} papers", "multi", {"papers": unseen(count)})
    with serving(threads=available_cores()) as service:  # With no cache, since both routes get one paper.
        for count in (300, 3000):
            paper, other = long_paper(count), five[0]
            body = {"citation": "Unlike earlier work, we need no labels.", "citing": other, "cited": [paper]}
            report(service, f"comparative, a paper of {count} sentences", "comparative", body)
            report(service, f"multi, a paper of {count} sentences", "multi", {"papers": [paper, other]})
    bodies = [row.request().model_dump() for row in workload(options)]
    one, two = jobs_a_second(1, bodies), jobs_a_second(2, bodies)
    print(f"jobs a second with one-thread workers: one {one:.2f}, two {two:.2f}, ratio {two / one:.2f}")


if __name__ == "__main__":
    main()
