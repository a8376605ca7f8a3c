"""Django's sessions in the database, read with a compiled query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField
from django.utils import timezone

from questhall.databases.compiled_queries import CompiledQuery, Parameter

_SESSION = CompiledQuery(lambda: Session.objects.filter(pk=Parameter("key", CharField())))


# Sessions are signed with this class's name, so under another everyone would be signed out.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _SESSION.first(key=self.session_key)
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
