"""The clouds that serve other makers' APIs, each known by its address."""

import re
from typing import Literal
from urllib.parse import quote

Cloud = Literal["azure", "vertex", "bedrock"]

KEY_VARIABLES: dict[Cloud, tuple[str, ...]] = {
    "azure": ("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"),
    "vertex": ("CLOUDSDK_AUTH_ACCESS_TOKEN",),
    "bedrock": ("AWS_BEARER_TOKEN_BEDROCK",),
}
_VERTEX_PATH = re.compile(r"(.*/projects/[^/]+/locations/[^/]+)(/publishers(/.*)?)?")


def cloud_at(host: str, path: str, key_variable: str | None) -> Cloud | None:
    """Behind a firm's own gateway, only the path or the name of the key's variable tells."""
    if host.endswith((".openai.azure.com", ".cognitiveservices.azure.com")) or "/openai/deployments/" in path:
        return "azure"
    if re.search("/projects/[^/]+/locations/", path):
        return "vertex"
    if re.fullmatch(r"bedrock-[\w.-]+\.(amazonaws\.com|api\.aws)", host):
        return "bedrock"
    return next((cloud for cloud, names in KEY_VARIABLES.items() if key_variable in names), None)


def key_header(cloud: Cloud | None, key: str, usual: str) -> str:
    if cloud == "azure":
        is_entra_token = key.startswith("eyJ") and key.count(".") == 2
        return "Authorization" if is_entra_token else "api-key"
    return "Authorization" if cloud else usual


def vertex_model(path: str, publisher: str, model: str) -> str | None:
    """The whole path of a model, if `path` is a location of Vertex AI."""
    location = _VERTEX_PATH.fullmatch(path)
    name = quote(model.rpartition("/")[2], safe="@")
    return location and f"{location[1]}/publishers/{publisher}/models/{name}"
