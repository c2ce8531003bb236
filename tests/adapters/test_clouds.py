"""Azure, Vertex AI and Bedrock are sent what their official SDKs send, and no secret is shown."""

import json
import subprocess

import anthropic
import openai
import pytest
from anyio import to_thread
from google import genai
from google.oauth2.credentials import Credentials
from openai.providers import bedrock

import ivg_stream
from ivg_stream.adapters.endpoint import Endpoint
from ivg_stream.adapters.registry import check_spec
from ivg_stream.common.errors import InputError
from tests.adapters.fakes import Canned, FakeAnthropic, FakeGemini, FakeOpenAi, FakeResponses, Turn
from tests.adapters.live_fakes import FakeRealtime
from tests.adapters.support import KEY, ask, connected, observation, options
from tests.bench.running import toy_command

MESSAGES = [{"role": "user", "content": "Hi"}]
CHAT = {"model": "test-model", "messages": MESSAGES}
LOCATION = "/v1/projects/p/locations/europe-west1"
ENTRA = f"eyJa.{KEY}.c"


def watched(kind, usual_path):
    """Answers at any path, and keeps each call's address, credentials and the body's fields that clouds change."""

    class Watched(kind):
        def __init__(self):
            super().__init__(then=Turn(["Hello."]))
            self.calls = []

        def path(self, request):
            return usual_path

        def admits(self, request):
            return True

        def check(self, request, body):
            keys = {
                name: request.headers.get(name)
                for name in ("Authorization", "api-key", "x-api-key", "x-goog-api-key")
            }
            self.calls.append((request.path_qs, keys, body.get("model"), body.pop("anthropic_version", None)))
            return super().check(request, {"model": "m"} | body if kind is FakeAnthropic else body)

    return Watched()


async def azure(url, **key):
    async with openai.AsyncAzureOpenAI(azure_endpoint=url, api_version="2026-06-01", **key) as client:
        await client.chat.completions.create(**CHAT)


async def bedrock_chat(url):
    async with openai.AsyncOpenAI(provider=bedrock(base_url=f"{url}/openai/v1", api_key=KEY)) as client:
        await client.chat.completions.create(**CHAT)


async def bedrock_claude(url):
    async with anthropic.AsyncAnthropicBedrockMantle(base_url=f"{url}/anthropic", api_key=KEY) as client:
        await client.messages.create(max_tokens=9, **CHAT)


async def vertex_claude(url, stream=False):
    route = {"base_url": f"{url}/v1", "project_id": "p", "region": "europe-west1", "access_token": KEY}
    async with anthropic.AsyncAnthropicVertex(**route) as client:
        reply = await client.messages.create(max_tokens=9, stream=stream, **CHAT)
        assert [event async for event in reply] if stream else reply.content


async def vertex_gemini(url):
    route = {
        "project": "p",
        "location": "europe-west1",
        "http_options": {"base_url": url, "api_version": "v1"},
    }
    async with genai.Client(vertexai=True, credentials=Credentials(KEY), **route).aio as client:
        await client.models.generate_content(model="test-model", contents="Hi")


DATED = "/openai/deployments/test-model"
VERSION = {"query": {"api-version": "2026-06-01"}}
CHATS, CLAUDE = (FakeOpenAi, "/v1/chat/completions"), (FakeAnthropic, "/v1/messages")
GEMINI = (FakeGemini, "/v1/models/test-model:generateContent")
TOKEN = {"key_env": "AWS_BEARER_TOKEN_BEDROCK"}


@pytest.mark.parametrize(
    ("fake", "sdk", "path", "variable", "key", "more"),
    [
        (CHATS, lambda url: azure(url, api_key=KEY), DATED, "AZURE_OPENAI_API_KEY", KEY, VERSION),
        (CHATS, lambda url: azure(url, azure_ad_token=ENTRA), DATED, "AZURE_OPENAI_AD_TOKEN", ENTRA, VERSION),
        (CHATS, bedrock_chat, "", "AWS_BEARER_TOKEN_BEDROCK", KEY, TOKEN),
        (CLAUDE, bedrock_claude, "", "AWS_BEARER_TOKEN_BEDROCK", KEY, TOKEN),
        (CLAUDE, vertex_claude, LOCATION, "CLOUDSDK_AUTH_ACCESS_TOKEN", KEY, {}),
        (
            CLAUDE,
            lambda url: vertex_claude(url, True),
            LOCATION,
            "CLOUDSDK_AUTH_ACCESS_TOKEN",
            KEY,
            {"stream": True},
        ),
        (GEMINI, vertex_gemini, LOCATION, "CLOUDSDK_AUTH_ACCESS_TOKEN", KEY, {}),
    ],
)
async def test_a_cloud_is_sent_what_its_sdk_sends(fake, sdk, path, variable, key, more, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.delenv(name)
    async with watched(*fake) as server:
        await sdk(server.url)
        monkeypatch.setenv(variable, key)
        async with connected(server.spec, server.url + path, **{"stream": False} | more) as connection:
            assert (await connection.ask(observation())).reply.text == "Hello."
    theirs, ours = server.calls
    assert ours == theirs


@pytest.mark.parametrize(
    ("url", "variable", "header"),
    [
        ("https://r.openai.azure.com", "AZURE_OPENAI_API_KEY", "api-key"),
        ("https://bedrock-mantle.us-east-1.api.aws/anthropic", "AWS_BEARER_TOKEN_BEDROCK", "Authorization"),
        ("https://bedrock-runtime.us-east-1.amazonaws.com", "AWS_BEARER_TOKEN_BEDROCK", "Authorization"),
    ],
)
def test_a_clouds_address_chooses_its_key(url, variable, header, monkeypatch):
    monkeypatch.setenv(variable, "the-clouds-own-key")
    assert "the-clouds-own-key" in Endpoint(url, options(), ["OPENAI_API_KEY"]).headers("x-api-key")[header]


@pytest.mark.parametrize("kind", [FakeResponses, FakeRealtime])
async def test_extra_headers_and_parameters_are_sent(kind, monkeypatch):
    class Gateway(kind):
        def admits(self, request):
            seen.append(
                (request.headers.getall("authorization"), request.headers["X-Team"], request.query["a"])
            )
            return True

    seen, extras = [], {"authorization": "Token ${MINE}", "X-Team": "blue"}
    monkeypatch.setenv("MINE", "open-sesame")
    await ask(Gateway(), headers=extras, query={"a": "b c&d"})
    assert seen == [(["Token open-sesame"], "blue", "b c&d")]


@pytest.mark.parametrize(
    "headers", [{"X-Key": "sesame\r\nX-Other: 1"}, {"Bearer sesame": ""}, {"X-Key": "sesame ${NOT_SET_HERE}"}]
)
def test_a_bad_header_is_refused_without_showing_it(headers):
    with pytest.raises(InputError) as raised:
        check_spec("openai/x", options("http://127.0.0.1:1", headers=headers))
    assert "sesame" not in str(raised.value)


async def test_no_output_holds_an_extras_secret(tmp_path, monkeypatch):
    secrets = ["first-secret-1", "second/secret+2", "third-secret-3"]
    monkeypatch.setenv("THIRD", secrets[2])
    extras = [
        "--header",
        f"X-Org: Bearer {secrets[0]}",
        "--query",
        f"tenant={secrets[1]}",
        "--header",
        "X-B=${THIRD}",
    ]
    async with Canned(json.dumps({"error": f"Unknown {secrets}, second%2Fsecret%2B2"}).encode(), 400) as fake:
        command = toy_command(
            tmp_path, tmp_path / "run", "--model", "openai/x", "--base-url", fake.url, "--limit", "1"
        )
        command.insert(3, "--verbose")
        ran = await to_thread.run_sync(
            lambda: subprocess.run([*command, *extras], capture_output=True, text=True)
        )
    stored = "".join(path.read_text() for path in (tmp_path / "run").rglob("*") if path.is_file())
    assert "Unknown" in ran.stderr and "X-Org" in stored
    assert not [
        word
        for word in ("first-s", "second/s", "second%", "third-s")
        if word in stored + ran.stdout + ran.stderr
    ]


@pytest.mark.parametrize(
    ("response", "form"),
    [
        (
            {"status": "completed", "output": [{"content": [{"type": "refusal", "refusal": "No."}]}]},
            "refused",
        ),
        (
            {"status": "failed", "error": {"code": "image_content_policy_violation", "message": "No."}},
            "refused",
        ),
        ({"status": "incomplete", "incomplete_details": {"reason": "steered"}}, "cut_off"),
        (
            {"status": "completed", "output": [{"type": "reasoning", "content": [{"text": "Stop."}]}]},
            "cut_off",
        ),
    ],
)
async def test_responses_that_are_no_reply_are_never_spoken(response, form):
    event = {"type": f"response.{response['status']}", "response": response}
    for body in (json.dumps(response), f"data: {json.dumps(event)}\n\n"):
        answer = await ask(Canned(body.encode()), "openai-responses/x")
        assert (answer.form, answer.reply.text) == (form, "")


def test_a_sweep_names_no_arm_after_a_header(tmp_path):
    config = ivg_stream.RunConfig((ivg_stream.Arm("silent"),))
    with pytest.raises(InputError, match="may hold a key"):
        ivg_stream.sweep(config, tmp_path, {"header": ["X-Key: a", "X-Key: b"]})
