import asyncio
import base64
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from ivg_stream.adapters.options import AdapterOptions
from ivg_stream.adapters.prompt import Prompt, check_prompt, prompt_template
from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError
from ivg_stream.adapters.registry import check_spec, check_text_spec, public_spec, recorded_options
from ivg_stream.common.errors import InputError
from ivg_stream.common.files import parse_yaml
from ivg_stream.streams.messages import Utterance
from tests.adapters.fakes import FakeOpenAi, Turn
from tests.adapters.live_fakes import FakeRealtime
from tests.adapters.support import BRIEFING, JPEG, KEY, connected, dead_port, observation


@pytest.mark.parametrize(
    ("spec", "settings", "mode", "message"),
    [
        ("gpt-5", {}, "polled", "silent, oracle, nag, reciter.*ws://HOST:PORT, openai/NAME.*FILE.py:NAME"),
        ("openai/", {}, "polled", "unknown model"),
        ("http://localhost:1/v1?key=abc", {}, "polled", "--base-url http://localhost:1/v1$"),
        ("ws://", {}, "polled", "not a URL"),
        ("ws://me:secret@localhost:port", {}, "polled", "'ws://localhost:port' is not a URL"),
        ("openai/x", {"base_url": "localhost:8000"}, "polled", "not a URL"),
        ("openai/x", {}, "native", "ivg-stream serve"),
        ("anthropic/x", {}, "polled", "set ANTHROPIC_API_KEY"),
        ("openai/x", {"key_env": "MY_KEY"}, "polled", "MY_KEY is not set"),
        ("openai/x", {"key_env": KEY}, "polled", "and not a key$"),
        ("missing.py:f", {}, "polled", "no such file"),
        ("json:nothing", {}, "polled", "nothing named"),
        ("math:pi", {}, "polled", "not a function or a class"),
        ("json:JSONDecoder", {}, "polled", "needs a method"),
        ("openai/x", {"prompt": "a\n{% if %}"}, "polled", "line 2"),
        ("openai/x", {"prompt": "{{ recipe }}"}, "polled", "'recipe' is undefined; it can use task"),
        ("openai/x", {"prompt": "{{ task.__class__.__mro__ }}"}, "polled", "unsafe"),
        ("openai/x", {"prompt": "{% block turn %}Well?{% endblock %}"}, "polled", "never shows a frame"),
        ("openai/x", {"prompt": "{% block system %}{% endblock %}"}, "polled", "use instructions and turn"),
        (
            "openai/x",
            {"prompt": "{% block instructions %}A{% endblock %}\nBe brief."},
            "polled",
            "line 2: move",
        ),
        ("openai/x", {"prompt": " "}, "polled", "characters"),
    ],
)
def test_bad_input_is_named(spec, settings, mode, message, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with pytest.raises(InputError, match=message):
        check_spec(spec, AdapterOptions(**settings), mode)


def test_a_server_of_ones_own_needs_no_key(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    own = AdapterOptions(base_url="http://127.0.0.1:1/v1")
    check_spec("openai/org/model:7b", own)
    with pytest.raises(InputError, match="cannot answer plain questions"):
        check_text_spec("openai-realtime/x", own)


def test_checking_a_spec_loads_no_network_library():
    code = "import sys, ivg_stream.adapters.registry as r; r.check_spec('ws://a', r.AdapterOptions())"
    code += "; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"aiohttp", "websockets"} & set(loaded)


@pytest.mark.parametrize(
    ("typed", "public"),
    [
        ("openai/a@b?key=1", "openai/a@b?key=1"),
        ("ws://Host:1/a?size=big", "ws://Host:1/a?size=big"),
        ("wss://me:p@ss@host/a?api_key=1&size=big&Access-Token=2", "wss://host/a?size=big"),
        ("ws://host:1/@model?sig=1", "ws://host:1/@model"),
        ("ws://me:pa/s#s@host", "ws://host"),
    ],
)
def test_public_spec(typed, public):
    assert public_spec(typed) == public


def test_recorded_options_hold_the_prompt_and_no_credentials(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://me:secret@127.0.0.1:1/v1?key=secret")
    typed = parse_yaml("Timeout-ms: 5000\nprovider: {top_p: 0.5}", AdapterOptions, "arm")
    recorded = recorded_options("openai/x", typed)
    assert (recorded.base_url, recorded.timeout_ms) == ("http://127.0.0.1:1/v1", 5000)
    assert "trust" in recorded.prompt and recorded_options("oracle", typed).prompt is None
    assert recorded_options("openai/x", recorded) == recorded


def test_the_prompt_holds_the_briefing_and_keeps_words_as_words():
    prompt = Prompt(AdapterOptions(), BRIEFING)
    wanted = ("Stir the pot.", "No sugar.", "No onions.", "add_foreign: adds", "Speech takes time", "trust")
    assert all(words in prompt.instructions for words in wanted) and "memory" not in prompt.instructions
    lines = (Utterance(100, "{{ 7 * 7 }} \ud800"), Utterance(200, "Stir.", "assistant"))
    caption, picture, rest = prompt.turn(observation(t_ms=1500, conversation=lines, memory="unasked"))
    assert (caption, picture) == ("View at 1.5 s:", JPEG)
    assert "Person: {{ 7 * 7 }} ?\n[0.2 s] You: Stir." in rest and "unasked" not in rest


def test_a_template_can_replace_either_block_or_be_plain_text():
    def made(template):
        check_prompt(options := AdapterOptions(prompt=template, cache_guard=False))
        return (prompt := Prompt(options, BRIEFING)).instructions, prompt.turn(observation())

    instructions, turn = made(None)
    assert made(prompt_template(AdapterOptions())) == (instructions, turn)
    assert made("Help with: {{ task }}") == ("Help with: Stir the pot.", turn)
    assert made("{% block turn %}{{ frames[-1].view }} Well?{% endblock %}") == (
        instructions,
        [JPEG, "Well?"],
    )


@asynccontextmanager
async def proxy_to(port):
    """A proxy that takes every request, for whatever host, to one loopback port."""
    heads = []

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def handle(reader, writer):
        heads.append((head := await reader.readuntil(b"\r\n\r\n")).decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            far_writer.write(head)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async with await asyncio.start_server(handle, "127.0.0.1", 0) as server:
        yield f"http://me:open-sesame@127.0.0.1:{server.sockets[0].getsockname()[1]}", heads


@pytest.mark.parametrize("kind", [FakeOpenAi, FakeRealtime])
@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
async def test_proxy_variables_work_alike_for_http_and_websocket(kind, variable, monkeypatch):
    async def says():
        async with connected(fake.spec, fake.url) as connection:
            return (await connection.ask(observation())).reply.text

    async with kind(then=Turn(["Hello."])) as fake, proxy_to(fake.port) as (proxy, heads):
        monkeypatch.setenv(variable, proxy)
        assert await says() == "Hello." and not heads
        # From here the fake passes for a distant host, though nothing leaves loopback.
        monkeypatch.setattr("ivg_stream.adapters.endpoint.is_loopback", lambda host: False)
        monkeypatch.setenv("NO_PROXY", "other, 127.0.0.1")
        assert await says() == "Hello." and not heads
        monkeypatch.delenv("NO_PROXY")
        assert await says() == "Hello."
    assert f"127.0.0.1:{fake.port}" in heads[0] and base64.b64encode(b"me:open-sesame").decode() in heads[0]


@pytest.mark.parametrize("kind", [FakeOpenAi, FakeRealtime])
@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_a_proxys_fault_names_the_proxy_and_not_its_login(kind, scheme, monkeypatch):
    @asynccontextmanager
    async def wanting_a_login():
        async def handle(reader, writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nConnection: close\r\n\r\n")
            writer.write_eof()
            await reader.read()
            writer.close()

        async with await asyncio.start_server(handle, "127.0.0.1", 0) as server:
            yield server.sockets[0].getsockname()[1]

    async def fault(proxy_port):
        monkeypatch.setenv("ALL_PROXY", f"http://someone:open-sesame@127.0.0.1:{proxy_port}")
        with dead_port() as port, pytest.raises(EndpointError) as raised:
            async with connected(kind.spec, f"{scheme}://127.0.0.1:{port}") as connection:
                await connection.ask(observation())
        assert f"the proxy http://127.0.0.1:{proxy_port}" in str(raised.value)
        assert not any(word in str(raised.value) for word in ("someone", "sesame", "key"))
        return raised.value

    monkeypatch.setattr("ivg_stream.adapters.endpoint.is_loopback", lambda host: False)
    with dead_port() as port:
        assert "cannot connect to the proxy" in str(await fault(port))
    async with wanting_a_login() as port:
        assert isinstance(error := await fault(port), FatalEndpointError) and "login" in str(error)


def test_a_proxy_that_is_no_url_is_refused(monkeypatch):
    monkeypatch.setattr("ivg_stream.adapters.endpoint.is_loopback", lambda host: False)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", "http://[oops")
    with pytest.raises(InputError, match="not an HTTP proxy"):
        check_spec("ws://127.0.0.1:1", AdapterOptions())
