"""Plants three retrieval faults in real LangChain and LlamaIndex apps, and diagnoses each from its trace.

    python experiments/benchmarks/retrieval_frameworks.py FOLDER [OVERRIDES]

It needs langchain-community, langchain-openai, faiss-cpu, rank_bm25, llama-index-core, llama-index-llms-openai,
llama-index-retrievers-bm25, onnxruntime, opentelemetry-sdk and OpenInference's instrumentation of both frameworks.
The apps' model is scripted: it answers when the source's words are in its prompt, and declines otherwise.
"""

import json
import logging
import os
import subprocess
import sys
from itertools import product
from pathlib import Path

import retrieval_apps as apps
import yaml
from openinference.instrumentation.langchain import LangChainInstrumentor
from openinference.instrumentation.llama_index import LlamaIndexInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from harness.cases.corpus import flat
from tests.server import Server

HERE = Path(__file__).resolve().parent
QUESTIONS = yaml.safe_load((HERE / "retrieval_questions.yaml").read_text("utf-8"))


def model(request):
    prompt = flat(request["prompt"])
    known = (item["answer"] for item in QUESTIONS if item["question"] in prompt and item["source"] in prompt)
    return next(known, "I could not find that in the documentation.")


class App:
    def __init__(self, name):
        self.name, self.framework = name, name.partition("_")[0]
        self.retriever, self.chunks = getattr(apps, name)(), getattr(apps, f"{self.framework}_chunks")()
        self.texts = [flat(getattr(chunk, "page_content", None) or chunk.text) for chunk in self.chunks]

    def search(self, query, k):
        """Sets k for good, as an engineer would in the app's code."""
        retriever = self.retriever
        if self.framework == "llamaindex":
            retriever.similarity_top_k = k
            return [flat(node.text) for node in retriever.retrieve(query)]
        if hasattr(retriever, "search_kwargs"):
            retriever.search_kwargs["k"] = k
        else:
            retriever.k = k
        return [flat(document.page_content) for document in retriever.invoke(query)]

    def rank(self, item, query):
        return next((rank for rank, text in enumerate(self.search(query, 50), 1) if item["source"] in text), 99)

    def faults(self):
        """For each stage, the question on which the app shows it most plainly, with the query and k that do so."""
        items = [item for item in QUESTIONS if any(item["source"] in text for text in self.texts)]
        ranks = [(self.rank(item, item["question"]), item) for item in items]
        rank, item = min((pair for pair in ranks if pair[0] > 2), key=lambda pair: abs(pair[0] - apps.K - 1))
        yield "below_cutoff", item, item["question"], rank - 1
        for k, (rank, item) in product((apps.K, 4, 3, 2), sorted(ranks, key=lambda pair: -pair[0])):
            places = [n for n, text in enumerate(self.texts) if item["source"] in text]
            beside = {self.texts[n + side] for n in places for side in (-1, 1)}
            if rank > 2 * k and beside & set(self.search(item["question"], k)):
                yield "chunk_boundary", item, item["question"], k
                break
        rewrites = []
        for item in (item for rank, item in ranks if rank <= apps.K):
            words = item["question"].split()
            rewrites += [(item, " ".join(words[:n] + words[n + 1 :])) for n in range(len(words))]
        item, rewrite = max(rewrites, key=lambda pair: self.rank(*pair))
        yield "query_rewrite", item, rewrite, apps.K


def main(folder, *overrides):
    Path(folder).mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    logging.disable(logging.WARNING)
    spans, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    for instrumentor in (LangChainInstrumentor, LlamaIndexInstrumentor):
        instrumentor().instrument(tracer_provider=provider)
    with Server(model) as server:
        os.environ.update(OPENAI_API_KEY="unused", OPENAI_BASE_URL=server.url)
        os.environ["PYTHONPATH"] = os.pathsep.join([str(HERE), str(HERE.parent.parent)])
        for name in ("langchain_vector", "langchain_bm25", "llamaindex_vector", "llamaindex_bm25"):
            app = App(name)
            Path(f"{name}.jsonl").write_text("".join(chunk.model_dump_json() + "\n" for chunk in app.chunks))
            for stage, item, query, k in list(app.faults()):
                app.search(query, k)
                spans.clear()
                getattr(apps, f"{app.framework}_answer")(app.retriever, item["question"], query, server.url)
                trace = Path(f"{name}-{stage}.json")
                trace.write_text("\n".join(span.to_json() for span in spans.get_finished_spans()))
                print(name, stage, diagnosed(trace, name, item["note"], overrides), sep="\t", flush=True)


def diagnosed(trace, name, note, overrides):
    settings = [f"retriever.function=retrieval_apps:{name}", f"corpus.path={name}.jsonl", *overrides]
    command = ["diagnose", trace, "--feedback", note, "--out", trace.stem, *settings]
    done = subprocess.run(
        [sys.executable, "-c", "from harness.cli.main import main; main()", *command], capture_output=True
    )
    if done.returncode:
        return (done.stdout + done.stderr).decode()[-500:]
    (result,) = json.loads(Path(trace.stem, "results.json").read_text())["cases"]
    found, calls = result["hypotheses"][0], result["retrieval"]["calls"]
    return f"{found.get('stage') or found['cause']}\t{found['confidence']}\t{calls} calls\t{found['summary']}"


if __name__ == "__main__":
    main(*sys.argv[1:])
