"""Small RAG apps on the providers' SDKs, LangChain and LlamaIndex. Each takes the mock's address and a tracer."""

import json

QUESTION = "When does the ferry leave?"
SYSTEM = "Answer from the sources. Never guess."
EARLIER = [{"role": "user", "content": "Is there a ferry to Holm?"}, {"role": "assistant", "content": "Yes, there is."}]
DOCUMENTS = [
    {
        "id": "times-0",
        "page_content": "The ferry to Holm leaves at 07:40, except on Sundays.",
        "metadata": {"source": "times.md", "start_index": 120},
    },
    {
        "id": "fares-3",
        "page_content": 'Bicycles travel free on the "lower" deck.\nDogs pay half fare on the owner\'s ticket, or €2.',
        "metadata": {"source": "fares.md", "start_index": 0},
    },
]
CLAUDE, GEMINI = "claude-sonnet-4-5-20250929", "gemini-2.5-flash-lite"
THINKING = {"max_tokens": 3000, "thinking": {"type": "enabled", "budget_tokens": 1024}}
SCHEMA = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}
TOOL = {"name": "search", "description": "Search the timetable."}


def packed(documents):
    return "\n".join(
        f"<doc><source>{each['metadata']['source']}</source>{each['page_content']}</doc>" for each in documents
    )


def asked(tracer):
    return f"Sources:\n{packed(tracer.search(QUESTION))}\n\nQuestion: {QUESTION}"


def openai_client(url, tracer):
    import openai

    return tracer.wrap("openai", openai.OpenAI(base_url=f"{url}/v1", api_key="none"))


def chat(url, tracer):
    messages = [{"role": "system", "content": SYSTEM}, *EARLIER, {"role": "user", "content": asked(tracer)}]
    reply = openai_client(url, tracer).chat.completions.create(
        model="gpt-4o-mini", messages=messages, temperature=0, max_tokens=200
    )
    return reply.choices[0].message.content, ["times.md", "fares.md"]


def chat_reasoning(url, tracer):
    sources = {"role": "developer", "content": packed(tracer.search(QUESTION))}
    messages = [{"role": "developer", "content": SYSTEM}, sources, {"role": "user", "content": QUESTION}]
    reply = openai_client(url, tracer).chat.completions.create(
        model="o4-mini", messages=messages, reasoning_effort="low"
    )
    return {"answer": reply.choices[0].message.content}


def chat_agent(url, tracer):
    client = openai_client(url, tracer)
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": QUESTION}]
    tools = [{"type": "function", "function": TOOL | {"parameters": SCHEMA}}]
    while True:
        reply = client.chat.completions.create(model="gpt-4.1", messages=[*messages], tools=tools, temperature=0.3)
        if not (message := reply.choices[0].message).tool_calls:
            return message.content
        call = message.tool_calls[0]
        found = json.dumps(tracer.search(json.loads(call.function.arguments)["query"]))
        messages += [message.model_dump(exclude_none=True), {"role": "tool", "tool_call_id": call.id, "content": found}]


def responses(url, tracer):
    reply = openai_client(url, tracer).responses.create(
        model="gpt-5-mini", instructions=SYSTEM, input=asked(tracer), reasoning={"effort": "low"}
    )
    return reply.output_text


def responses_agent(url, tracer):
    client = openai_client(url, tracer)
    items = [{"role": "user", "content": QUESTION}]
    tools = [TOOL | {"type": "function", "parameters": SCHEMA, "strict": False}]
    while True:
        reply = client.responses.create(model="gpt-4.1", instructions=SYSTEM, input=[*items], tools=tools)
        if (call := reply.output[-1]).type != "function_call":
            return reply.output_text
        found = packed(tracer.search(json.loads(call.arguments)["query"]))
        result = {"type": "function_call_output", "call_id": call.call_id, "output": found}
        items += [call.model_dump(exclude_none=True), result]


def anthropic_client(url, tracer):
    import anthropic

    return tracer.wrap("anthropic", anthropic.Anthropic(base_url=url, api_key="none"))


def claude(url, tracer):
    messages = [*EARLIER, {"role": "user", "content": asked(tracer)}]
    reply = anthropic_client(url, tracer).messages.create(model=CLAUDE, system=SYSTEM, messages=messages, **THINKING)
    return reply.content[-1].text


def claude_agent(url, tracer):
    client = anthropic_client(url, tracer)
    messages, tools = [{"role": "user", "content": QUESTION}], [TOOL | {"input_schema": SCHEMA}]
    while True:
        reply = client.messages.create(model=CLAUDE, system=SYSTEM, messages=[*messages], tools=tools, **THINKING)
        if (call := reply.content[-1]).type != "tool_use":
            return call.text
        result = {"type": "tool_result", "tool_use_id": call.id, "content": packed(tracer.search(call.input["query"]))}
        said = [block.model_dump(exclude_none=True) for block in reply.content]
        messages += [{"role": "assistant", "content": said}, {"role": "user", "content": [result]}]


def gemini_client(url, tracer):
    from google import genai

    return tracer.wrap("gemini", genai.Client(api_key="none", http_options={"base_url": url}))


def gemini(url, tracer):
    client = gemini_client(url, tracer)
    config = {"system_instruction": SYSTEM, "temperature": 0, "thinking_config": {"thinking_budget": 0}}
    return client.models.generate_content(model=GEMINI, contents=asked(tracer), config=config).text


def gemini_agent(url, tracer):
    from google.genai import types

    client = gemini_client(url, tracer)
    tools = [{"function_declarations": [TOOL | {"parameters": SCHEMA}]}]
    config = types.GenerateContentConfig(system_instruction=SYSTEM, max_output_tokens=500, tools=tools)
    contents = [types.UserContent(QUESTION)]
    while True:
        reply = client.models.generate_content(model=GEMINI, contents=[*contents], config=config)
        if not reply.function_calls:
            return reply.text
        found = {"documents": tracer.search(reply.function_calls[0].args["query"])}
        result = types.Part.from_function_response(name="search", response=found)
        contents += [reply.candidates[0].content, types.UserContent(result)]


def langchain_model(name, url):
    from langchain_anthropic import ChatAnthropic
    from langchain_google_genai import ChatGoogleGenerativeAI
    from langchain_ollama import ChatOllama
    from langchain_openai import AzureChatOpenAI, ChatOpenAI

    key = {"api_key": "none"}
    match name:
        case "openai":
            return ChatOpenAI(model="gpt-4o-mini", base_url=f"{url}/v1", temperature=0.2, max_tokens=300, **key)
        case "responses":
            return ChatOpenAI(model="gpt-5-mini", base_url=f"{url}/v1", reasoning={"effort": "low"}, **key)
        case "azure":
            deployment = {"azure_deployment": "prod-chat", "api_version": "2024-10-21"}
            return AzureChatOpenAI(model="gpt-4o", azure_endpoint=url, temperature=0, **deployment, **key)
        case "claude":
            return ChatAnthropic(model=CLAUDE, base_url=url, **THINKING, **key)
        case "gemini":
            return ChatGoogleGenerativeAI(model=GEMINI, base_url=url, temperature=0, thinking_budget=0, **key)
    return ChatOllama(model="llama3.1:8b", base_url=url, temperature=0, num_ctx=8192)


def langchain_retriever():
    from langchain_core.documents import Document
    from langchain_core.retrievers import BaseRetriever

    class Timetable(BaseRetriever):
        def _get_relevant_documents(self, query, *, run_manager):
            return [Document(**document) for document in DOCUMENTS]

    return Timetable()


def langchain_chain(model, url, config):
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.runnables import RunnablePassthrough

    prompt = ChatPromptTemplate([("system", SYSTEM), ("human", "Sources:\n{context}\n\nQuestion: {question}")])
    context = langchain_retriever() | (lambda found: packed(document.model_dump() for document in found))
    chain = {"context": context, "question": RunnablePassthrough()} | prompt
    (chain | langchain_model(model, url) | StrOutputParser()).invoke(QUESTION, config)


def langchain_agent(model, url, config):
    from langchain.agents import create_agent
    from langchain_core.tools import create_retriever_tool

    tool = create_retriever_tool(langchain_retriever(), **TOOL)
    agent = create_agent(langchain_model(model, url), [tool], system_prompt=SYSTEM)
    agent.invoke({"messages": [*EARLIER, {"role": "user", "content": QUESTION}]}, config)


def llamaindex(url):
    from llama_index.core import MockEmbedding, VectorStoreIndex
    from llama_index.core.schema import TextNode
    from llama_index.llms.openai import OpenAI

    nodes = [TextNode(id_=each["id"], text=each["page_content"], metadata=each["metadata"]) for each in DOCUMENTS]
    model = OpenAI(model="gpt-4o-mini", api_base=f"{url}/v1", api_key="none", temperature=0.4)
    VectorStoreIndex(nodes, embed_model=MockEmbedding(embed_dim=4)).as_query_engine(llm=model).query(QUESTION)


DIRECT = (chat, chat_reasoning, chat_agent, responses, responses_agent, claude, claude_agent, gemini, gemini_agent)
LANGCHAIN = [
    *((langchain_chain, model) for model in ("openai", "responses", "azure", "claude", "gemini", "ollama")),
    *((langchain_agent, model) for model in ("openai", "responses", "claude", "gemini", "ollama")),
]
