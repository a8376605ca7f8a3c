from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from campaigns.models import Page


def zip_of(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return file.getvalue()


def files_in(body):
    with ZipFile(BytesIO(body)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def png(width=8):
    file = BytesIO()
    Image.new("RGB", (width, 8), "red").save(file, "PNG")
    return file.getvalue()


def send(hall, vault, route="", by=None, **headers):
    body = vault if isinstance(vault, bytes) else zip_of(vault)
    address = f"/api/v1/{hall.route}pages/import/{route}"
    return (by or hall.gm).post(address, body, content_type="application/zip", headers=headers)


def bring(hall, vault):
    reply = send(hall, vault)
    assert reply.status_code == 201, reply.json()
    return reply.json()


def export(hall, by=None):
    reply = (by or hall.gm).get(f"/api/v1/{hall.route}pages/export/")
    assert (reply.status_code, reply["Content-Type"]) == (200, "application/zip")
    return reply.getvalue()


def path_of(page):
    return f"{path_of(page.parent)}/{page.title}" if page.parent else page.title


def by_path(hall):
    return {path_of(page): page for page in Page.objects.filter(campaign=hall.id).order_by("sort_name")}
