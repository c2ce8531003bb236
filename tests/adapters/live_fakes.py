"""Loopback fakes of the live APIs. Each checks both directions against the official SDK's types."""

import asyncio
import json

from aiohttp import web

from tests.adapters.fakes import Fake, jpegs_in, texts, validate


class LiveFake(Fake):
    """More faults for `Turn.stop`: close, and warn (finish, then warn that the connection will end)."""

    connections = 0

    async def handle(self, request):
        if not self.admits(request):
            return web.json_response({"error": {"message": "Bad key."}}, status=401)
        if self.turns and self.turns[0].status != 200:
            turn = self.next_turn()
            return web.json_response(
                {"error": {"message": turn.message}}, status=turn.status, headers=turn.headers
            )
        socket = web.WebSocketResponse(timeout=0.01)
        await socket.prepare(request)
        self.connections += 1
        try:
            await self.converse(request, socket)
        except (ValueError, AssertionError) as error:
            self.rejected.append(error)
        except ConnectionError:
            pass
        return socket

    async def break_off(self, request, socket, turn):
        """True if the turn ends in a fault."""
        if turn.stop == "hang":
            async for _ in socket:
                pass
        elif turn.stop == "drop":
            request.transport.abort()
        elif turn.stop in ("close", "early", "error"):
            await socket.close(code=1000 if turn.stop == "early" else 1011, message=turn.message.encode())
        return turn.stop in ("hang", "drop", "close", "early", "error")


class FakeRealtime(LiveFake):
    spec, key_headers = "openai-realtime/test-model", ("Authorization",)
    most_frames = 0

    async def converse(self, request, socket):
        from openai.types.realtime import RealtimeClientEvent, RealtimeServerEvent

        async def send(kind, **fields):
            event = {"type": kind, "event_id": "e"} | fields
            validate(RealtimeServerEvent, event)
            await socket.send_json(event)

        assert (request.path, request.query["model"]) == ("/v1/realtime", "test-model")
        context = {}
        await send("session.created", session={"type": "realtime"})
        async for received in socket:
            self.requests.append(message := received.json())
            validate(RealtimeClientEvent, message)
            if message["type"] == "session.update":
                await send("session.updated", session=message["session"])
            elif message["type"] == "conversation.item.create":
                context[message["item"].get("id")] = message["item"]
                await send("conversation.item.added", item=message["item"])
                await send("conversation.item.done", item=message["item"])
            elif message["type"] == "conversation.item.delete":
                assert context.pop(message["item_id"], None)
                await send("conversation.item.deleted", item_id=message["item_id"])
            elif message["type"] == "response.create":
                self.most_frames = max(self.most_frames, len(jpegs := jpegs_in(context)))
                await self.respond(request, socket, send, self.next_turn(), jpegs)

    async def respond(self, request, socket, send, turn, jpegs):
        place = {"response_id": "r", "item_id": "i", "output_index": 0, "content_index": 0}
        await send("response.created", response={"id": "r", "status": "in_progress"})
        async for text in texts(self.pieces(turn, jpegs)):
            await send("response.output_text.delta", delta=text, **place)
        if turn.stop == "error":
            await send("error", error={"type": "server_error", "message": turn.message})
        elif not await self.break_off(request, socket, turn):
            usage = {"input_tokens": 100, "output_tokens": 12, "input_token_details": {"cached_tokens": 30}}
            response = {"id": "r", "status": "completed", "usage": usage}
            if reason := {"length": "max_output_tokens", "refusal": "content_filter"}.get(turn.stop):
                response |= {
                    "status": "incomplete",
                    "status_details": {"type": "incomplete", "reason": reason},
                }
            await send("response.done", response=response)
            if turn.stop == "warn":
                expired = {
                    "type": "invalid_request_error",
                    "code": "session_expired",
                    "message": "Time is up.",
                }
                await send("error", error=expired)


class FakeLive(LiveFake):
    spec, key_headers = "gemini-live/test-model", ("x-goog-api-key",)
    playback_s = 0
    refuse_setup = ""
    resumes = True

    async def converse(self, request, socket):
        from google.genai import types

        async def send(**message):
            types.LiveServerMessage.model_validate_json(text := json.dumps(message))
            await socket.send_bytes(text.encode())

        assert request.path.endswith(
            "/ws/google.ai.generativelanguage.v1.GenerativeService.BidiGenerateContent"
        )
        seen = []
        async for received in socket:
            self.requests.append(received.json())
            message = received.json()
            # The SDK sends this field, but its type for a setup lacks it.
            types.RealtimeInputConfig.model_validate(message.get("setup", {}).pop("realtimeInputConfig", {}))
            parsed = types.LiveClientMessage.model_validate_json(json.dumps(message))
            seen += jpegs_in(message)
            if parsed.setup:
                stale = not self.resumes and parsed.setup.session_resumption.handle
                if self.refuse_setup or stale:
                    return await socket.close(code=1008, message=self.refuse_setup.encode())
                await send(setupComplete={})
                await send(sessionResumptionUpdate={"newHandle": f"h{self.connections}", "resumable": True})
            elif parsed.realtime_input or parsed.client_content.turn_complete:
                turn = self.next_turn()
                pieces = self.pieces(turn, seen, as_json=False)
                if pieces or parsed.client_content or turn.stop != "stop":
                    await self.respond(request, socket, send, turn, pieces)

    async def respond(self, request, socket, send, turn, pieces):
        audio = {"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": "AAAA"}}
        if turn.stop == "warn":
            await send(goAway={"timeLeft": "50s"})
        async for text in texts(pieces):
            if text:
                await send(serverContent={"modelTurn": {"parts": [audio]}})
                await send(serverContent={"outputTranscription": {"text": text}})
        if not await self.break_off(request, socket, turn):
            await send(serverContent={"outputTranscription": {"text": "", "finished": True}})
            await send(serverContent={"interrupted" if turn.stop == "length" else "generationComplete": True})
            await asyncio.sleep(self.playback_s)
            reason = {"turnCompleteReason": "RESPONSE_REJECTED"} if turn.stop == "refusal" else {}
            usage = {"promptTokenCount": 100, "responseTokenCount": 12, "cachedContentTokenCount": 30}
            await send(serverContent={"turnComplete": True} | reason, usageMetadata=usage)


LIVE_FAKES = (FakeRealtime, FakeLive)
