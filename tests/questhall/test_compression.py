import gzip

ZIPPED = {"Accept-Encoding": "gzip, br"}


def test_a_page_is_compressed_once_and_its_size_varies(draft, owner):
    replies = [owner.get(draft.page, headers=ZIPPED) for _ in range(8)]
    for reply in replies:
        assert (reply["Content-Encoding"], int(reply["Content-Length"])) == ("gzip", len(reply.content))
        assert "Accept-Encoding" in reply["Vary"]
        assert gzip.decompress(reply.content).strip().endswith(b"</html>")
    assert len({reply.content.index(b"\0", 10) for reply in replies}) > 1
    plain = owner.get(draft.page)
    assert ("Content-Encoding" in plain, "Accept-Encoding" in plain["Vary"]) == (False, True)
