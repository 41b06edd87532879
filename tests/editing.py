"""Changing PAGE and ALTO files as an editor does that knows nothing of htrkit."""

from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from helpers import read_page


@contextmanager
def edited(path):
    tree = ElementTree.parse(path)  # which drops comments, and renames namespaces
    yield tree.getroot()
    tree.write(path, encoding="utf-8")


def line_in(root, line_id):
    return next(e for e in root.iterfind(".//{*}TextLine") if line_id in (e.get("id"), e.get("ID")))


def edit_line(path, line_id, text):
    """In PAGE, its words are left as they were."""
    with edited(path) as root:
        line = line_in(root, line_id)
        strings = line.findall("{*}String")
        if strings:
            strings[0].set("CONTENT", text)
            for element in strings[1:] + line.findall("{*}SP"):
                line.remove(element)
        else:
            line.find("{*}TextEquiv/{*}Unicode").text = text


def edit_word(path, line_id, index, text):
    """In PAGE, the line's text is left as it was. Returns what the words then say."""
    with edited(path) as root:
        line = line_in(root, line_id)
        if strings := line.findall("{*}String"):
            strings[index].set("CONTENT", text)
            return " ".join(string.get("CONTENT") for string in strings)
        words = line.findall("{*}Word/{*}TextEquiv/{*}Unicode")
        words[index].text = text
        return " ".join(word.text for word in words)


def lines_in(path):
    return {line.id: line for line in read_page(Path(path)).lines}


def stored_texts(path, line_id):
    """A PAGE line's own text and that of its words, as any other program would see them."""
    line = line_in(ElementTree.parse(path).getroot(), line_id)
    words = [word.text for word in line.findall("{*}Word/{*}TextEquiv/{*}Unicode")]
    return line.findtext("{*}TextEquiv/{*}Unicode"), " ".join(words)
