"""The litellm name of a model, from what traces and people call it."""

import re

_PROVIDERS = {
    "azure": "azure.ai.openai azure_openai azureopenai az.ai.openai",
    "azure_ai": "azure.ai.inference az.ai.inference",
    "bedrock": "aws aws.bedrock amazon_bedrock bedrock_converse",
    "gemini": "google google_genai gcp.gemini gcp.gen_ai models",
    "vertex_ai": "google_vertexai vertexai vertex gcp.vertex_ai",
    "mistral": "mistralai mistral_ai",
    "together_ai": "together togetherai",
    "fireworks_ai": "fireworks",
    "xai": "x_ai",
    # litellm's `ollama` flattens the messages into one prompt, and never reports a cut-off.
    "ollama_chat": "ollama",
}
_LITELLM = {name: provider for provider, names in _PROVIDERS.items() for name in names.split()}
_SHAPES = {
    "bedrock": r"(\w+\.)?(anthropic|amazon|meta|mistral|cohere|ai21|deepseek|openai)\.[a-z][\w.:-]+",
    "vertex_ai": r"claude-[\w.-]+@\d+",
    "anthropic": r"claude-[\w.-]+",
    "gemini": r"models/gem[\w.-]+",
    "ollama_chat": r"(?!ft:)[\w.-]+:[\w.-]+",
}


def litellm_provider(recorded: str) -> str:
    return _LITELLM.get(recorded.lower(), recorded.lower())


def litellm_name(model: str, provider: str | None = None) -> str:
    """`provider/model`. With no provider, the name's own shape may show one; otherwise it is left to litellm."""
    provider = provider and litellm_provider(provider)
    provider = provider or next((name for name, shape in _SHAPES.items() if re.fullmatch(shape, model)), None)
    if provider is None:
        return re.sub(r"^ollama/", "ollama_chat/", model)
    prefix, slash, rest = model.partition("/")
    return f"{provider}/{rest if slash and litellm_provider(prefix) == provider else model}"
