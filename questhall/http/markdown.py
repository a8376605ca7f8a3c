import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

# No images: a sheet would tell whoever hosts them who is reading it.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
)


def markdown(text: str) -> Markup:
    return Markup(nh3.clean(_MARKDOWN.render(text), link_rel="nofollow noopener noreferrer"))
