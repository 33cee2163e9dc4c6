"""`hopespeech serve`."""

import os
import socket
from typing import Annotated

import typer

from hopespeech.cli.options import Model, Scheme, Threshold, usage_error
from hopespeech.cli.terminal import say
from hopespeech.errors import HopeSpeechError, needs_extra

_SECONDS_TO_FINISH = 120


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="Any but a loopback address needs HOPESPEECH_API_KEY.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")] = 8000,
    threshold: Threshold = 0.5,
    model: Model = None,
    scheme: Scheme = None,
) -> None:
    """Score comments over HTTP, with a page to try them on."""
    from hopespeech.model.detector import load

    with needs_extra("serve"):
        import uvicorn

        from hopespeech.service.app import create_app
        from hopespeech.service.guard import is_loopback

    key = os.environ.get("HOPESPEECH_API_KEY") or None
    if key is None and not is_loopback(host):
        usage_error(f"set HOPESPEECH_API_KEY to serve on {host}, which other machines can reach")
    app = create_app(load(model, scheme=scheme), threshold=threshold, key=key, loopback=is_loopback(host))
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise HopeSpeechError(f"could not listen on {host} port {port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    say(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, server_header=False, timeout_graceful_shutdown=_SECONDS_TO_FINISH
    )
    uvicorn.Server(config).run([listener])
