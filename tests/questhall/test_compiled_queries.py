from django.db.models import Count, UUIDField

from questhall.databases.compiled_queries import CompiledQuery, Parameter
from sheets.models import Character, Seat


def values(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_a_compiled_query_gives_the_rows_that_django_does(approved, draft, owner, gm):
    def owned_by(user):
        rows = Character.objects.filter(owner=user, system="systopia").select_related("table").defer("play")
        return rows.annotate(edits=Count("revisions")).order_by("created_at")

    compiled = CompiledQuery(lambda: owned_by(Parameter("user", UUIDField())))
    ours, djangos = compiled.all(user=owner.user.pk), list(owned_by(owner.user))
    assert [str(row.pk) for row in ours] == [approved.id, draft.id]
    assert list(map(values, ours)) == list(map(values, djangos))
    assert (values(ours[0].table), ours[1].table) == (values(djangos[0].table), None)
    assert (ours[0]._state.adding, ours[0].get_deferred_fields()) == (False, {"play"})
    assert compiled.first(user=gm.user.pk) is None


def test_a_column_comes_in_its_own_type(table, gm):
    gms = CompiledQuery(lambda: Seat.objects.filter(table=Parameter("id", UUIDField()), role="gm").values_list("user"))
    assert gms.all(id=table.pk) == [(gm.user.pk,)]
