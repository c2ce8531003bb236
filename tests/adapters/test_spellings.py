"""Endings, usage and errors, as providers and gateways send them."""

import json

import pytest

from ivg_stream.adapters.api_errors import asked_wait_s
from ivg_stream.adapters.protocol import EndpointError, FatalEndpointError, Usage
from ivg_stream.adapters.usage import read_usage
from tests.adapters.fakes import Canned
from tests.adapters.support import ask, episode, replies

THINKING = {"completion_tokens_details": {"reasoning_tokens": 500}}


def stream(*events):
    return Canned(
        "".join(f"data: {json.dumps(event)}\n\n" for event in events).encode() + b"data: [DONE]\n\n"
    )


def chunk(finish=None, usage=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": finish}], "usage": usage}


def failing(status, **error):
    return Canned(json.dumps({"error": error}).encode(), status)


@pytest.mark.parametrize(
    "usage",
    [
        {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 610} | THINKING,
        {"prompt_tokens": 100, "completion_tokens": 510, "total_tokens": 610} | THINKING,
        {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110} | THINKING,
        {"prompt_tokens": 100, "completion_tokens": 510} | THINKING,
        {"prompt_tokens": 100, "completion_tokens": 10} | THINKING,
        {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 610},
        {"prompt_tokens": 100, "completion_tokens": 500, "total_tokens": 610, "reasoning_tokens": 10},
        {"prompt_tokens": 100, "completion_tokens": 510, "cache_creation_input_tokens": 80},
        {"prompt_tokens": "100", "completion_tokens": None, "total_tokens": 610.0},
        {"input_tokens": 100, "output_tokens": 510, "output_tokens_details": {"reasoning_tokens": 500}},
        {"input_tokens": 20, "cache_creation_input_tokens": 80, "output_tokens": 510},
        {"promptTokenCount": 100, "candidatesTokenCount": 500, "thoughtsTokenCount": 10},
        {
            "promptTokenCount": 100,
            "candidatesTokenCount": 510,
            "thoughtsTokenCount": 500,
            "totalTokenCount": 610,
        },
    ],
)
def test_thinking_is_paid_for_once(usage):
    assert read_usage(usage) == Usage(100, 510)


async def test_thinking_is_charged_under_a_latency_by_tokens():
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 610} | THINKING
    for events in (
        [chunk("stop", usage, content="Hi.")],
        [chunk(reasoning="x" * 2040), chunk("stop", content="Hi.")],
    ):
        async with stream(*events) as fake:
            record = await episode("openai/x", fake.url, "tokens:0s,1000")
        assert {reply.delay_ms for reply in replies(record)} == {510}


def test_zeros_are_no_count():
    assert read_usage({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}) is None


@pytest.mark.parametrize(
    "events",
    [
        [chunk(content=""), chunk(reasoning_content="Hmm."), chunk("stop")],
        [chunk(content="\n", reasoning="Hmm."), chunk("stop")],
        [chunk("stop", content=[{"type": "thinking", "thinking": [{"text": "Hmm."}]}, {"text": ""}])],
        [chunk("stop", {"prompt_tokens": 100, "completion_tokens": 500} | THINKING, content="")],
    ],
)
async def test_thinking_with_no_answer_is_no_chosen_silence(events):
    answer = await ask(stream(*events), "openai/x")
    assert (answer.reply.text, answer.form) == ("", "malformed")


@pytest.mark.parametrize(
    ("spec", "fake"),
    [
        ("openai/x", lambda: stream()),
        ("openai/x", lambda: stream(chunk(role="assistant", content=""))),
        ("openai/x", lambda: stream(chunk(reasoning_content="Hmm."))),
        ("openai/x", lambda: Canned(b'{"choices": [{"message": {"content": ""}}]}')),
        ("openai/x", lambda: stream(chunk("network_error", content="Do not"))),
        ("openai/x", lambda: stream(chunk("insufficient_system_resource", content="Do not"))),
        (
            "openai/x",
            lambda: stream(chunk(content="Do not"), {"object": "error", "message": "Out of memory."}),
        ),
        ("anthropic/x", lambda: stream({"type": "message_start"}, {"type": "message_stop"})),
        ("gemini/x", lambda: stream()),
    ],
)
async def test_a_response_with_no_reply_is_retried_and_then_void(spec, fake):
    async with fake() as server:
        record = await episode(spec, server.url)
    assert (record.closed.status, len(server.requests)) == ("void", 3)


@pytest.mark.parametrize(
    ("ending", "form"),
    [
        *((ending, "spoken") for ending in ("stop", "STOP", "eos", "eos_token", "end_turn", "COMPLETE")),
        *(
            (ending, "cut_off")
            for ending in ("length", "model_length", "MAX_TOKENS", "tool_calls", "made_up", 7)
        ),
        *(
            (ending, "refused")
            for ending in ("content_filtered", "sensitive", "guardrail_intervened", "ERROR_TOXIC")
        ),
    ],
)
async def test_only_a_known_good_ending_makes_a_whole_reply(ending, form):
    answer = await ask(stream(chunk(ending, content="Do not")), "openai/x")
    assert (answer.form, answer.call.ending) == (form, None if form == "spoken" else str(ending))
    assert answer.reply.text == ("" if form == "refused" else "Do not")


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (400, {"code": "content_filter", "message": "Blocked."}),
        (403, {"message": "Input was flagged by moderation."}),
        (400, {"message": "Bad request.", "innererror": {"code": "ResponsibleAIPolicyViolation"}}),
        (
            400,
            {
                "code": "invalid_prompt",
                "message": "Your prompt was flagged as potentially violating our policy.",
            },
        ),
        (400, {"type": "invalid_request_error", "message": "Output blocked by content filtering policy"}),
        (400, {"code": "data_inspection_failed", "message": "No."}),
        (400, {"message": "Content Exists Risk"}),
        (400, {"message": "litellm.ContentPolicyViolationError: no."}),
        (400, {"message": "Violated guardrail policy"}),
        (400, {"message": "Provider returned error", "metadata": {"raw": '{"code": "content_filter"}'}}),
        (200, {"code": "content_filter", "message": "Blocked."}),
    ],
)
@pytest.mark.parametrize("spec", ["openai/x", "anthropic/x", "gemini/x"])
async def test_a_filters_block_is_a_refusal(status, error, spec):
    answer = await ask(failing(status, **error), spec)
    assert (answer.form, answer.reply.text, answer.call.raw) == ("refused", "", error["message"])


@pytest.mark.parametrize(
    ("status", "error", "advice"),
    [
        (400, {"message": "Malformed request."}, None),
        (400, {"message": "Unknown parameter: 'content_filter_level'."}, None),
        (422, {"message": "Field required.", "input": "the content filter flagged it"}, None),
        (500, {"message": "The content filter failed."}, None),
        (400, {"message": "'max_tokens' is too large for this model's context length. Use less."}, None),
        (403, {"message": "Forbidden."}, "check the key"),
        (403, {"message": "Your account was suspended for a content policy violation."}, "check the key"),
        (400, {"message": "At most 1 image per request."}, "--frames"),
        (400, {"message": "Too many images provided. This model supports up to 2 images"}, "--frames"),
        (500, {"message": "This model only supports one image"}, "--frames"),
        (
            400,
            {"param": "max_tokens", "message": "Use max_completion_tokens."},
            "--option max_completion_tokens=2",
        ),
        (400, {"message": "Unrecognized request argument: max_completion_tokens"}, "--option max_tokens=2"),
        (
            422,
            {"detail": [{"type": "extra_forbidden", "loc": ["body", "stream_options"]}]},
            "stream_options=null",
        ),
    ],
)
async def test_other_errors_are_faults_and_say_what_to_change(status, error, advice):
    with pytest.raises(EndpointError, match=advice) as raised:
        await ask(failing(status, **error), "openai/x")
    assert isinstance(raised.value, FatalEndpointError) == bool(advice)


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("Try again in 6s.", 6),
        ("Please try again in 1m30.5s. Visit the docs.", 90.5),
        ("Please try again in 250ms.", 0.25),
        ("Please retry after 6 seconds.", 6),
        ("Limit of 6s of audio reached.", None),
    ],
)
def test_a_wait_that_is_asked_for_in_words(words, seconds):
    assert asked_wait_s({}, words) == seconds
