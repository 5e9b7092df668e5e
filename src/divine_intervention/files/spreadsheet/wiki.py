"""The tables and markup of Markdown, Obsidian, MediaWiki, DokuWiki and Confluence."""

import html
import re
from operator import itemgetter

_KEPT_PIPE = "\ufdd0"  # A noncharacter, so no text has it.
_BRACKETED = re.compile(
    r"\[\[[^][\n]{1,300}]]|\{\{[^{}\n]{1,300}}}|\[[^][|\n]{1,100}\|http[^] ]++]"
)
_ATTRIBUTES = re.compile(r"""^\s*+(?:[\w-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s|]++)\s*+)++\|""")
_MAY_BE_MARKED = re.compile(r"[][*_`<&{\\]|''|==|://")
_LONGEST = 1_000
_EMPHASIS = re.compile(
    r"(?<![^\W_])(?<![\\`])(\*{1,3}+|_{1,3}+|'{2,5}+|==|`)"
    r"(?=\S)((?:(?!\1).)++)(?<=[^\s\\])\1(?![^\W_])"
)
# In order: what is taken out, then what stands for its own words.
_LINKS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"!\[\[[^][]*]]|!\[[^][]*]\([^()]*\)|\[\[(?:file|image):[^][]*]]", ""),
        (r"\[\^[^][]*]", ""),
        (r"\[\[[^][|]*\|([^][]+)]]", r"\1"),
        (r"\[\[(?:[^][]*/)?([^][#/]+?)(?:\.md)?(?:#[^][]*)?]]", r"\1"),
        (r"@\w+\[[^][]*]\{([^{}]+)}", r"\1"),  # A link copied from a Foundry journal.
        (r"\[([^][]+)]\((?:[^()]|\([^()]*\))*\)", r"\1"),
        (r"\[https?://[^] ]+ ([^][]+)]", r"\1"),
        (r"\[([^][|]+)\|http[^] ]+]", r"\1"),
        (r"(?<=\S) \(https?://[^() ]+\)", ""),  # How Notion exports a link.
    )
]
# A spreadsheet shows these as they are typed, and only a wiki hides them.
_HTML = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"<(ref|sup)\b[^<>]*>[^<>]*</\1>|<!--[^<>]*-->", ""),
        (r"<br ?/?>", " "),
        (r"</?(?:s|del|strike)>", "~~"),
        (r"</?(?:a|b|i|u|p|em|strong|span|font|mark|small|big|code|div|center|img)\b[^<>]*>", ""),
    )
]
_ESCAPED = re.compile(r"\\([][*_#.+-])")
_ENTITY = re.compile(r"&#?\w{1,8};")


def unmarked(cell: str, in_wiki: bool = False) -> str:
    """What a reader of the wiki sees. Striking out says something, so it stays, as `~~`."""
    cell = cell.replace(_KEPT_PIPE, "|")
    if len(cell) <= _LONGEST and _MAY_BE_MARKED.search(cell):
        tags = _HTML if in_wiki and "<" in cell else []
        for markup, plain in tags + (_LINKS if "[" in cell or "://" in cell else []):
            cell = markup.sub(plain, cell)
        for _ in range(2):  # Bold may hold italics.
            cell = _EMPHASIS.sub(itemgetter(2), cell)
        cell = _ESCAPED.sub(itemgetter(1), cell)
        cell = _ENTITY.sub(lambda found: html.unescape(found[0]), cell)
    return cell.strip()


def plain_pipes(text: str) -> str:
    """Every table with a row to a line and one pipe between cells. Lines keep their numbers."""
    text = text.replace("\\|", _KEPT_PIPE)
    text = _BRACKETED.sub(lambda found: found[0].replace("|", _KEPT_PIPE), text)
    if re.search(r"^\{\|", text, re.MULTILINE):
        return _mediawiki(text)
    text = re.sub(r"^(?:> ?)++(?=\|)", "", text, flags=re.MULTILINE)  # In a quote or a callout.
    header = r"^\|\|(?:[^|\n]++\|\|){2,}+ *$|^\^(?:[^^\n]++\^)++ *$"
    return re.sub(header, lambda found: re.sub(r"\|\||\^", "|", found[0]), text, flags=re.MULTILINE)


def _mediawiki(text: str) -> str:
    """A row's cells may each have a line. They move up to the first, and leave a rule behind."""
    lines: list[list[str]] = []
    row: list[str] = []
    for line in text.split("\n"):
        if line.startswith(("{|", "|}", "|+", "|-")):
            row = []
            left_behind = {"|+": line[2:], "|-": "-"}  # A caption, and a rule.
            lines.append([left_behind.get(line[:2], "")])
        elif line.startswith(("|", "!")):
            if row:
                lines.append(["-"])
            else:
                row = [""]
                lines.append(row)
            cells = re.split(r"\|\||!!", line[1:])
            row += [_ATTRIBUTES.sub("", cell).replace("|", _KEPT_PIPE) for cell in cells]
        else:
            lines.append([line])
    return "\n".join(map("|".join, lines))
