"""Measures the default local judge against people's labels, on the half of each set that it was not fitted to."""

import asyncio
import time
from collections import Counter

from judge_data import BY_ANSWER, PUBLIC, clapnq_claims, draw, each, parser, passages, public, rows

from harness.calibration.agreement import agreement
from harness.calibration.measure import calibrate
from harness.calibration.store import SHIPPED
from harness.config.judging import CacheSettings
from harness.config.settings import Settings
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.local.evidence import units
from harness.models.cache import VerdictCache
from harness.models.encoders import Entailment
from harness.models.hub import Models
from harness.models.inference import ENTAILMENT
from harness.text.words import content_words

TIMED_CASES = 16
STARTS = ("Ash", "Bir", "Cor", "Den", "Elm", "Fen", "Gal", "Hol", "Ivy", "Kel")
ENDINGS = ("by", "ford", "ham", "ley", "ton", "wick", "field", "stead", "mouth", "bury")


def show(title, triples):
    """`triples` are (group, people flag it, the judge flags it)."""
    verdict = {True: "not_found", False: "supported"}
    score = agreement([(group, verdict[bad], verdict[flag]) for group, bad, flag in triples]).balanced_accuracy
    right = [bad for _, bad, flag in triples if flag]
    clean = [flag for _, bad, flag in triples if not bad]
    print(
        f"{title}: n={len(triples)}, balanced accuracy {score.value:.3f} ({score.low:.2f} to {score.high:.2f}), "
        f"faults caught {sum(right) / (len(triples) - len(clean)):.0%}, flags right {sum(right) / len(right):.0%}, "
        f"clean flagged {sum(clean) / len(clean):.0%}",
        flush=True,
    )


async def flags(assessor, cases, at_once=48):
    """(group, people flag it, the judge flags it) for each labelled sentence, and for each answer.

    A sentence is flagged when any claim that overlaps it is not supported.
    """
    readings = await each(lambda c: assessor.read(c.query, c.answer, c.context, c.history), cases, at_once)
    sentences, answers = [], []
    for case, reading in zip(cases, readings, strict=True):
        spans = [claim.span for claim in reading.claims if claim.verdict != "supported"]
        labels = [
            (label.verdict != "supported", any(start < label.span[1] and label.span[0] < end for start, end in spans))
            for label in (case.review.claims if case.review else ())
        ]
        sentences += [(case.tags["group"], *label) for label in labels]
        unfaithful = any(bad for bad, _ in labels) or case.tags.get("faithful") == "false"
        answers.append((case.tags["group"], unfaithful, bool(spans)))
    return sentences, answers


async def accuracy(assessor, name, cases, at_once=48):
    sentences, answers = await flags(assessor, cases, at_once)
    if sentences:
        show(f"{name}, by sentence", sentences)
    if name.startswith("ragtruth") or name in BY_ANSWER:
        show(f"{name}, by answer", answers)


async def relevance(assessor, folder, sample):
    """Each CLAPnq answer with its own question, and with the one before it."""
    found = [(row["input"], row["output"][0]["answer"]) for row in rows(folder / "clapnq_answerable.jsonl")]
    found = [pair for pair in found if pair[1] and draw(pair[0]) < sample]
    mismatched = [(found[index - 1][0], answer) for index, (_, answer) in enumerate(found)]
    for title, pairs in (("right", found), ("mismatched", mismatched)):
        readings = await each(lambda pair: assessor.read(*pair, ()), pairs)
        print(f"CLAPnq, {title} pairs: {sum((one.relevance or 0) >= 0.5 for one in readings)} of {len(pairs)} relevant")


async def matching(assessor, folder, sample):
    """A CLAPnq answer's first sentence, sought in the sentences that its annotator chose, and in others."""
    found = [item for item in clapnq_claims(folder, held=True) if draw(item[1]) < sample]
    chosen = [(query, claim, text) for query, claim, text, _ in found]
    others = [(query, claim, text) for query, claim, _, texts in found for text in texts]
    for title, items in (("chosen", chosen), ("other", others)):
        matches = Counter(await each(lambda item: assessor.judge.match(*item), items))
        print(f"CLAPnq, claims in {len(items)} {title} texts: {dict(matches.most_common())}")


async def speed(settings, cases):
    """CPU seconds a sentence with no cache, beside the entailment model on the 3 sentences closest in words."""
    assessor = Assessor(settings, Models(settings.budget), VerdictCache.off())
    await assessor.read("Who rang?", "Ann did ring.", cases[-1].context)
    pairs = []
    for case in cases:
        found = [unit.own for passage in case.context for unit in units(passage)]
        for label in case.review.claims:
            best = sorted(found, key=lambda one, stems=content_words(label.text): -len(one.stems & stems))[:3]  # noqa: B008
            pairs.append((" ".join(one.text for one in best), label.text))
    start = time.process_time()
    await each(lambda case: assessor.read(case.query, case.answer, case.context), cases)
    print(f"The judge: {(time.process_time() - start) / len(pairs):.3f} s a sentence, over {len(pairs)}")
    model = Entailment(*ENTAILMENT)
    for precision in ("the judge's precision", "32 bits"):
        model.run(pairs[:1])
        start = time.process_time()
        model.run(pairs)
        print(f"The model on 3 sentences, at {precision}: {(time.process_time() - start) / len(pairs):.3f} s")
        model.loaded[1].float()


async def scale(settings):
    """CPU seconds, with no cache, for a long answer over many passages that differ only in their names and figures."""
    branches = [f"{first}{last}" for first in STARTS for last in ENDINGS]
    facts = [
        "The {} branch opens at {} am.",
        "A late return at the {} branch costs ${}.",
        "The {} branch has {} desks.",
    ]
    texts = [[fact.format(name, 2 + number % 9) for fact in facts] for number, name in enumerate(branches)]
    for count in (50, 100):
        assessor = Assessor(settings, Models(settings.budget), VerdictCache.off())
        said = (text[number % 3] for number, text in enumerate(texts[: count * 6 // 10]))
        answer = " ".join(
            text.replace("has", "offers").replace("costs", "is").replace("opens", "starts") for text in said
        )
        start = time.process_time()
        reading = await assessor.read("Describe the branches.", answer, passages(map(" ".join, texts[:count])))
        print(f"{count} passages, {len(reading.claims)} sentences: {time.process_time() - start:.1f} s")


async def main(options):
    settings = Settings(cache=CacheSettings(dir=options.cache))
    assessor = Assessor(settings, Models(settings.budget))
    sampled = {
        name: [case for case in public(options.data, name, held=True) if draw(case.id) < options.sample]
        for name in PUBLIC + BY_ANSWER
    }
    for part in options.only:
        if part in sampled:
            await accuracy(assessor, part, sampled[part])
        elif part == "relevance":
            await relevance(assessor, options.data, options.sample)
        elif part == "matching":
            await matching(assessor, options.data, options.sample)
        elif part == "scale":
            await scale(settings)
        elif part == "speed":
            await speed(settings, sorted(sampled["ragtruth_qa"], key=lambda case: draw(case.answer))[:TIMED_CASES])
        else:
            result = await calibrate(sampled["ragtruth_qa"], assessor, data="RAGTruth QA, held-out groups")
            figures = result.model_copy(update={"disagreements": (), "splits": (), "verdicts": {}})
            SHIPPED.write_text(figures.model_dump_json(indent=1) + "\n")


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--sample", type=float, default=1.0, help="the share of held-out cases to judge")
    arguments.add_argument(
        "--only",
        nargs="+",
        choices=[*PUBLIC, *BY_ANSWER, "relevance", "matching", "speed", "scale", "calibration"],
        default=[*PUBLIC, *BY_ANSWER, "relevance", "matching", "speed", "scale"],
        help="`calibration` rewrites the calibration that ships with the judge",
    )
    asyncio.run(main(arguments.parse_args()))
