import pytest
from django.db import connection

from rules.collation import MAX_SORT_KEY, folded, matches, sort_key

IN_ORDER = [
    *["2nd Guard", "10th Guard", "Aardvark", "Ælfric", "Ann Lee", "Anna", "bob", "Charlie", '"Doc" Brown', "Éowyn"],
    *["Guard", "Guard 2", "guard #3", "Guard 007", "Guard 10", "Guard 10b", "Guard A", "Łukasz", "Oberon", "O’Brien"],
    *["Øystein", "🔥 Pyra", "Zed", "Ярослав", "ハル"],
]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ogrémoch", "OGREMOCH"),
        ("Ogre\u0301moch", "Ogrémoch"),
        ("O’Brien", "o'brien"),
        ("O´Brien", "OBrien"),
        ("“Doc”", '"doc"'),
        ("Jury–rig", " jury\u00a0 rig "),
        ("Ring −1", "ring -1"),
        ("Straße", "STRASSE"),
        ("Søren Łaska", "soren laska"),
        ("İlse", "ılse"),
        ("Ｆｉｒｅ\u200bball", "𝐅ireball"),
        ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
    ],
)
def test_two_spellings_of_a_name_fold_alike(one, other):
    assert folded(one) == folded(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Ring -1", "Ring 1"), ("Ring +1", "Ring 1"), ("ハル", "バル"), ("🔥", "💧")]
)
def test_different_names_stay_different(one, other):
    assert folded(one) != folded(other)


def test_a_search_needs_every_word_in_any_order():
    assert matches("o'brien ogremoch", "Ogrémoch O’Brien")
    assert matches("", "Anyone")
    assert not matches("ogremoch smith", "Ogrémoch O’Brien")


def test_names_sort_in_natural_order():
    keys = [sort_key(name) for name in IN_ORDER]
    assert keys == sorted(set(keys))


@pytest.mark.django_db
def test_the_database_orders_keys_as_python_does():
    keys = [sort_key(name) for name in IN_ORDER]
    rows = " UNION ".join(["SELECT %s AS sort_key"] * len(keys))
    with connection.cursor() as cursor:
        cursor.execute(f"{rows} ORDER BY sort_key", keys[::-1])
        assert [key for (key,) in cursor.fetchall()] == keys


def test_a_key_fits_an_index_whatever_the_name():
    assert len(sort_key("ﷺ" * 200 + "9" * 5000)) == MAX_SORT_KEY
