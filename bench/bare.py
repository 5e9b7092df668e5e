"""The baseline server: each POST's body goes to that campaign's streams, and nothing is kept."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse

from divine_intervention.web.serving.network import listen_at

app = FastAPI()
queues: dict[str, list[asyncio.Queue[bytes]]] = {}


@app.post("/api/campaigns/{name}/commands/{command}")
async def act(name: str, request: Request) -> None:
    for queue in queues.get(name, ()):
        queue.put_nowait(await request.body())


@app.get("/table/{name}/live")
async def live(name: str) -> StreamingResponse:
    queue: asyncio.Queue[bytes] = asyncio.Queue()
    queue.put_nowait(b"{}")
    queues.setdefault(name, []).append(queue)

    async def events() -> AsyncIterator[bytes]:
        while True:
            yield b"data: %b\n\n" % await queue.get()

    return StreamingResponse(events())


if __name__ == "__main__":
    listener = listen_at("127.0.0.1", 0)
    print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
    config = uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=1)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
