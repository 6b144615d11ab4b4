"""Runs the apps under one tracing SDK, and saves its export. It needs the SDKs in requirements.txt, and not harness.

python tracers.py TRACER direct|frameworks MOCK_URL EXPORT_STEM [SERVER_URL]
"""

import json
import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import apps
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter


class Tracer:
    """What an SDK needs beyond its automatic instrumentation: a root span, a retriever span, and metadata."""

    direct = apps.DIRECT
    llamaindex = None

    def __init__(self, frameworks, server):
        self.server = server
        self.spans = InMemorySpanExporter()
        self.provider = TracerProvider()
        self.provider.add_span_processor(SimpleSpanProcessor(self.spans))
        self.start(frameworks)

    def instrument(self, package, **instrumentors):
        for module, name in instrumentors.items():
            getattr(import_module(f"{package}.{module}"), name)().instrument(tracer_provider=self.provider)

    def wrap(self, provider, client):
        return client

    def config(self, metadata):
        return {"metadata": metadata}

    def scope(self, metadata):
        return nullcontext()

    def export(self, stem):
        lines = [span.to_json(indent=None) for span in self.spans.get_finished_spans()]
        Path(f"{stem}.jsonl").write_text("\n".join(lines))


class OpenInference(Tracer):
    def start(self, frameworks):
        from openinference.instrumentation import OITracer, TraceConfig

        self.tracer = OITracer(self.provider.get_tracer("app"), TraceConfig())
        package = "openinference.instrumentation"
        if frameworks:
            self.instrument(package, langchain="LangChainInstrumentor", llama_index="LlamaIndexInstrumentor")
        else:
            self.instrument(package, openai="OpenAIInstrumentor", anthropic="AnthropicInstrumentor")
            self.instrument(package, google_genai="GoogleGenAIInstrumentor")

    def llamaindex(self, url, metadata):
        from openinference.instrumentation import using_metadata

        with using_metadata(metadata):
            apps.llamaindex(url)

    def run(self, app, metadata):
        from openinference.instrumentation import using_metadata

        with using_metadata(metadata):
            self.tracer.chain(app)(apps.QUESTION)

    def search(self, query):
        from openinference.instrumentation import get_retriever_attributes

        documents = [{"id": d["id"], "content": d["page_content"], "metadata": d["metadata"]} for d in apps.DOCUMENTS]
        with self.tracer.start_as_current_span("search", openinference_span_kind="retriever") as span:
            span.set_input(query)
            span.set_attributes(get_retriever_attributes(documents=documents))
        return apps.DOCUMENTS


class Phoenix(OpenInference):
    def export(self, stem):
        import time

        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from phoenix.client import Client

        OTLPSpanExporter(f"{self.server}/v1/traces").export(sent := self.spans.get_finished_spans())
        spans, last = Client(base_url=self.server).spans, {f"{span.context.span_id:016x}" for span in sent}
        while not last <= {
            span["context"]["span_id"] for span in spans.get_spans(project_identifier="default", limit=999)
        }:
            time.sleep(1)
        listed = [
            s for s in spans.get_spans(project_identifier="default", limit=999) if s["context"]["span_id"] in last
        ]
        Path(f"{stem}.json").write_text(json.dumps(listed))
        frame = spans.get_spans_dataframe(project_identifier="default").loc[sorted(last)]
        frame.to_csv(f"{stem}.csv")
        frame.to_json(f"{stem}.jsonl", orient="records", lines=True)


class OtelGenAI(Tracer):
    """OpenTelemetry's own instrumentation, with the retriever span that its conventions describe."""

    direct = (apps.chat, apps.chat_reasoning, apps.chat_agent)

    def start(self, frameworks):
        self.tracer = self.provider.get_tracer("app")
        self.instrument("opentelemetry.instrumentation", openai_v2="OpenAIInstrumentor")

    def run(self, app, metadata):
        with self.tracer.start_as_current_span("ask", attributes=metadata):
            app(apps.QUESTION)

    def search(self, query):
        attributes = {
            "gen_ai.operation.name": "retrieval",
            "gen_ai.retrieval.query.text": query,
            "gen_ai.retrieval.documents": json.dumps(apps.DOCUMENTS),
        }
        with self.tracer.start_as_current_span("search", attributes=attributes):
            return apps.DOCUMENTS


class OpenLLMetry(Tracer):
    def start(self, frameworks):
        from traceloop.sdk import Traceloop
        from traceloop.sdk.instruments import Instruments

        direct = {Instruments.OPENAI, Instruments.ANTHROPIC, Instruments.GOOGLE_GENERATIVEAI}
        instruments = {Instruments.LANGCHAIN} if frameworks else direct
        Traceloop.init("app", exporter=self.spans, disable_batch=True, telemetry_enabled=False, instruments=instruments)

    def run(self, app, metadata):
        from traceloop.sdk import Traceloop
        from traceloop.sdk.decorators import workflow

        Traceloop.set_association_properties(metadata)
        workflow()(app)(apps.QUESTION)

    def search(self, query):
        from traceloop.sdk.decorators import task

        return task("search")(lambda query: apps.DOCUMENTS)(query)


class Langfuse(Tracer):
    direct = apps.DIRECT[:5]

    def start(self, frameworks):
        import langfuse

        self.client = langfuse.Langfuse(public_key="pk", secret_key="sk", span_exporter=self.spans)
        if not frameworks:
            import langfuse.openai

    def config(self, metadata):
        from langfuse.langchain import CallbackHandler

        return {"metadata": metadata, "callbacks": [CallbackHandler()]}

    def run(self, app, metadata):
        from langfuse import observe, propagate_attributes

        with propagate_attributes(metadata=metadata):
            observe(app)(apps.QUESTION)

    def search(self, query):
        from langfuse import observe

        return observe(as_type="retriever")(lambda query: apps.DOCUMENTS)(query)

    def export(self, stem):
        self.client.flush()
        super().export(stem)


class LangSmith(Tracer):
    """Keeps the runs as the client would post them."""

    def start(self, frameworks):
        import langsmith
        from langsmith._internal._serde import dumps_json

        self.runs = runs = {}

        class Client(langsmith.Client):
            def create_run(self, **run):
                self.update_run(run["id"], **run)

            def update_run(self, run_id, **run):
                posted = {key: value for key, value in run.items() if value is not None and "api_" not in key}
                runs.setdefault(run_id, {}).update(json.loads(dumps_json(posted)))

        langsmith.configure(client=Client(api_key="none", auto_batch_tracing=False), enabled=True)

    def wrap(self, provider, client):
        from langsmith import wrappers

        return getattr(wrappers, f"wrap_{provider}")(client)

    def run(self, app, metadata):
        from langsmith import traceable

        traceable(metadata=metadata)(app)(apps.QUESTION)

    def search(self, query):
        from langsmith import traceable

        return traceable(run_type="retriever")(lambda query: apps.DOCUMENTS)(query)

    def export(self, stem):
        Path(f"{stem}.jsonl").write_text("\n".join(map(json.dumps, self.runs.values())))


class MLflow(Tracer):
    def start(self, frameworks):
        import mlflow

        mlflow.set_tracking_uri(self.server)
        mlflow.set_experiment(f"frameworks: {frameworks}")
        for flavour in ("langchain", "llama_index") if frameworks else ("openai", "anthropic", "gemini"):
            getattr(mlflow, flavour).autolog()

    def llamaindex(self, url, metadata):
        self.run(lambda question: apps.llamaindex(url), metadata)

    def run(self, app, metadata):
        import mlflow

        mlflow.trace(app)(apps.QUESTION)
        mlflow.flush_trace_async_logging()
        name = mlflow.get_last_active_trace_id()
        mlflow.set_trace_tag(name, "app", metadata["app"])
        person = mlflow.entities.AssessmentSource("HUMAN", "a user")
        mlflow.log_feedback(trace_id=name, name="user_feedback", value=False, rationale="It is 08:15.", source=person)

    def search(self, query):
        import mlflow

        return mlflow.trace(lambda query: apps.DOCUMENTS, span_type="RETRIEVER")(query)

    def export(self, stem):
        import mlflow

        mlflow.flush_trace_async_logging()
        Path(f"{stem}.jsonl").write_text("\n".join(each.to_json() for each in mlflow.search_traces(return_type="list")))
        mlflow.search_traces().to_csv(f"{stem}.csv")


def main(name, group, mock, stem, server=None):
    tracer = globals()[name](group == "frameworks", server)

    def about(app):
        return f"{mock}/{name}/{app}", {"app": app, "rating": "thumbs_down"}

    if group == "direct":
        for app in tracer.direct:
            url, metadata = about(app.__name__)
            tracer.run(entry_point(app, url, tracer), metadata)
    else:
        for app, model in apps.LANGCHAIN:
            url, metadata = about(f"{app.__name__}_{model}")
            app(model, url, tracer.config(metadata))
        if tracer.llamaindex:
            tracer.llamaindex(*about("llamaindex"))
    tracer.export(stem)


def entry_point(app, url, tracer):
    def ask(question):
        return app(url, tracer)

    return ask


if __name__ == "__main__":
    main(*sys.argv[1:])
