"""A LangChain and a LlamaIndex app over Python's language reference, each with a vector and a BM25 index.

`retrieval_frameworks.py` runs them. Each function without arguments is a name for retriever.function.
"""

import json
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np

PAGES = {f"{name}.txt": text for name, text in topics.items() if name not in ("compound", "specialnames")}
K = 5
VECTORS = Path("vectors.json")


@cache
def _encoder():
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return tokenizer, onnxruntime.InferenceSession(
        hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), options
    )


def embed(text):
    tokenizer, model = _encoder()
    ids = np.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector = model.run(None, inputs)[0][0].mean(axis=0)
    return (vector / np.linalg.norm(vector)).tolist()


def embed_all(texts):
    """Kept on disk, as an app keeps its index."""
    known = json.loads(VECTORS.read_text()) if VECTORS.exists() else {}
    if new := {text: embed(text) for text in texts if text not in known}:
        VECTORS.write_text(json.dumps(known := known | new))
    return [known[text] for text in texts]


@cache
def langchain_chunks():
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    splitter = RecursiveCharacterTextSplitter(chunk_size=500, chunk_overlap=0, add_start_index=True)
    return splitter.create_documents(list(PAGES.values()), [{"source": name} for name in PAGES])


def langchain_vector():
    from langchain_community.vectorstores import FAISS
    from langchain_core.embeddings import Embeddings

    class MiniLM(Embeddings):
        embed_query, embed_documents = staticmethod(embed), staticmethod(embed_all)

    return FAISS.from_documents(langchain_chunks(), MiniLM()).as_retriever(search_kwargs={"k": K})


def langchain_bm25():
    from langchain_community.retrievers import BM25Retriever

    return BM25Retriever.from_documents(langchain_chunks(), k=K)


def langchain_answer(retriever, question, rewrite, url):
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.runnables import RunnableLambda, RunnablePassthrough
    from langchain_openai import ChatOpenAI

    context = RunnableLambda(lambda _: rewrite) | retriever | (lambda found: "\n\n".join(d.page_content for d in found))
    prompt = ChatPromptTemplate([("system", "Answer from this context alone.\n\n{context}"), ("human", "{question}")])
    model = ChatOpenAI(model="gpt-4o-mini", base_url=url, temperature=0.3)
    return ({"context": context, "question": RunnablePassthrough()} | prompt | model | StrOutputParser()).invoke(
        question
    )


@cache
def llamaindex_chunks():
    from llama_index.core import Document
    from llama_index.core.node_parser import SentenceSplitter

    documents = [Document(text=text, metadata={"file_name": name}) for name, text in PAGES.items()]
    return SentenceSplitter(chunk_size=160, chunk_overlap=0).get_nodes_from_documents(documents)


def llamaindex_vector():
    from llama_index.core import VectorStoreIndex
    from llama_index.core.embeddings import BaseEmbedding

    class MiniLM(BaseEmbedding):
        def _get_text_embeddings(self, texts):
            return embed_all(texts)

        def _get_query_embedding(self, query):
            return embed(query)

        _get_text_embedding = _aget_query_embedding = _get_query_embedding

    index = VectorStoreIndex(llamaindex_chunks(), embed_model=MiniLM(embed_batch_size=2000))
    return index.as_retriever(similarity_top_k=K)


def llamaindex_bm25():
    from llama_index.retrievers.bm25 import BM25Retriever

    return BM25Retriever.from_defaults(nodes=llamaindex_chunks(), similarity_top_k=K)


def llamaindex_answer(retriever, question, rewrite, url):
    from llama_index.core.query_engine import RetrieverQueryEngine
    from llama_index.core.retrievers import BaseRetriever
    from llama_index.llms.openai import OpenAI

    class Rewriting(BaseRetriever):
        def _retrieve(self, query_bundle):
            return retriever.retrieve(rewrite)

    model = OpenAI(model="gpt-4o-mini", api_base=url, temperature=0.3)
    return RetrieverQueryEngine.from_args(retriever if rewrite == question else Rewriting(), llm=model).query(question)
