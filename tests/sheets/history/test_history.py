def test_restoring_brings_back_choices_as_a_new_revision_and_leaves_what_is_earned(draft):
    draft.set_stats(strength=20)
    draft.patch(build={"exp": 60_000, "stats": {"strength": 30}}, gear={"g": {"item": "cube"}})
    restored = draft.post("restore/", version=2).json()
    assert (restored["version"], restored["build"]["stats"]["strength"]) == (4, 20)
    assert (restored["build"]["exp"], list(restored["gear"])) == (60_000, ["g"])


def test_a_stale_clients_whole_document_does_not_undo_a_restore(draft):
    stale = draft.set_stats(strength=20).json()
    draft.post("restore/", version=1)
    synced = draft.patch(base_version=stale["version"], name="Renamed", build=stale["build"]).json()
    assert (synced["name"], synced["build"]["stats"]["strength"]) == ("Renamed", 10)


def test_a_ready_sheet_refuses_to_restore_an_illegal_version(draft):
    draft.set_stats(strength=50)
    draft.patch(status="ready", build={"stats": {"strength": 20}})
    assert [draft.post("restore/", version=version).status_code for version in (2, 77)] == [422, 409]


def test_undo_walks_back_one_edit_at_a_time(draft):
    blank = draft.read()
    with_gear = draft.patch(gear={"g": {"item": "cube", "quantity": 2}}).json()
    draft.patch(gear={"g": None}, build={"exp": 0})
    for expected in (with_gear, blank):
        undone = draft.post("undo/").json()
        assert (undone["build"], undone["gear"]) == (expected["build"], expected["gear"])
    assert draft.post("undo/").status_code == 409


def test_undoing_a_slip_in_mental_costs_no_skill_points(draft):
    draft.patch(status="ready", build={"stats": {"mental": 14}})
    for slip in (13, 15):
        draft.set_stats(mental=slip)
        build = draft.post("undo/").json()["build"]
        assert (build["stats"]["mental"], build["past_mental"]) == (14, {})


def test_undo_leaves_alone_what_someone_else_has_changed_since(approved, gm):
    approved.set_stats(strength=12)
    approved.by(gm).set_stats(strength=14)
    assert (approved.post("undo/").status_code, approved.read()["build"]["stats"]["strength"]) == (409, 14)
