"""The web table as one ASGI app."""

import mimetypes
from functools import partial

from fastapi import Depends, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ..rules.refusals import Refusal
from . import responses, urls
from .api import routes as api
from .api import schema
from .pages import about, gods_page, host_pages, hosting_routes, knock_routes, refusing, seat_routes
from .pages import table_routes as pages
from .seats import access
from .serving.middleware import SecurityMiddleware
from .serving.site import Site

# Windows' registry may call any of them plain text, and a browser would then refuse it.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(site: Site, server: hosting_routes.Controls) -> FastAPI:
    app = FastAPI(
        # FastAPI's own pages of documentation load their scripts from the internet.
        openapi_url=None,
        # A link's token is in its path, which a trace would record.
        telemetry={"exclude": lambda _: True},
        redirect_slashes=False,
    )
    app.state.site = site
    app.state.server = server
    # One object for every page, by which streams know that theirs are alike.
    app.state.regions = partial(about.regions, site)
    app.add_middleware(SecurityMiddleware, public=site.public)
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    # Any version, since a page may have been left open through an upgrade.
    app.mount("/static/{version}", GZipMiddleware(StaticFiles(directory=urls.STATIC_FILES)))
    # The first route that fits is taken, and some of the later ones fit a great deal.
    for part in (api, seat_routes, knock_routes, pages, host_pages, hosting_routes, gods_page):
        app.router.routes += part.router.routes

    @app.get("/openapi.json", dependencies=[Depends(access.limit_costly)])
    async def openapi() -> Response:
        return responses.json(schema.openapi())

    app.exception_handler(Refusal)(refusing.respond)

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        refusal = Refusal("not_found", "There is nothing at this address. Check the link.")
        if error.status_code == 405:
            refusal = Refusal("wrong_method", "This address does not take that method.")
        response = await refusing.respond(request, refusal)
        response.headers.update(error.headers or {})
        return response

    return app
