"""What front ends ask for themselves. Being in no registry, these are no part of the promise."""

from typing import Annotated

from ...rules.events import Prayed
from ..catalog.command import About, Command, Context
from ..catalog.fields import ID, Field
from ..catalog.reply import Reply
from ..views.base import View
from ..views.news import NewsView, news
from ..views.prayers import PrayerView, prayer


class News(Command, frozen=True):
    """What every player may hear of the actions after this one."""

    about = About("news", "The table", "", writes=False, reads_log=True)
    after: Annotated[int, Field("number", "The last action already told.", ID)]

    def run(self, context: Context) -> Reply[NewsView]:
        return Reply(news(context.store, context.state, self.after))


class PrayersView(View, frozen=True):
    prayers: list[PrayerView]


class Prayers(Command, frozen=True):
    """Every prayer that stands, newest first, for the GM to pick from."""

    about = About("prayers", "Prayers", "", writes=False, reads_log=True)

    def run(self, context: Context) -> Reply[PrayersView]:
        events = (event for action in context.store.containing(Prayed) for event in action.events)
        return Reply(PrayersView([prayer(e.prayer) for e in events if isinstance(e, Prayed)][::-1]))
