import re

from icalendar import Calendar

from tests.campaigns.calls import done

# RFC 5545, 3.1: a name, then a value with no control character but a tab.
CONTENT_LINE = re.compile(r"[A-Z-]+(?:;[^:]+)?:[^\x00-\x08\x0a-\x1f\x7f]*")


def feed(hall, visitor):
    content = visitor.get(done(hall.gm, "get", hall.route)["calendar"]).content
    assert max(map(len, content.split(b"\r\n"))) <= 75
    lines = content.decode().replace("\r\n ", "").removesuffix("\r\n").split("\r\n")
    assert [line for line in lines if not CONTENT_LINE.fullmatch(line)] == []
    return lines, Calendar.from_ical(content)


def test_a_calendar_without_missions_has_the_one_component_that_the_format_requires(hall, visitor):
    lines, calendar = feed(hall, visitor)
    assert [component.name for component in calendar.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
    assert {"TZID:UTC", "DTSTART:19700101T000000", "TZOFFSETFROM:+0000", "TZOFFSETTO:+0000"} <= set(lines)


def test_line_breaks_and_control_characters_in_names_stay_out_of_the_format(hall, visitor):
    done(hall.gm, "patch", hall.route, name="Salt, Smoke\nEND:VCALENDAR\x1b;")
    hall.mission(name="Ra\x1bid\x7f", starts_at="2027-01-09T20:00:00Z", briefing="Bell\x07\n" + "é" * 99)
    lines, calendar = feed(hall, visitor)
    [event] = calendar.walk("VEVENT")
    assert r"X-WR-CALNAME:Salt\, Smoke END:VCALENDAR\;" in lines
    assert (event["summary"], event["description"]) == ("001 Raid", "Bell\n" + "é" * 99)
