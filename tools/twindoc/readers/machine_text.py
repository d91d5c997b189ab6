"""Machine text in every markup, though it stands bare in a sentence. The patterns are for `re.ASCII`."""

_START = r"(?:\b|(?<![!-~]))(?:[a-z]{3,5}://|www\.|mailto:)"
_STOPS = r"\u3000-\u303f\uff00-\uffef\ue000\ue001"  # Chinese marks, and masked markup
# Chinese belongs to an address after a separator or within a host, and so does all up to a space or a stop.
_CHINESE_PART = rf"[!-~]*(?:[/#=?&_-]|\.(?=[^\0-\x7f{_STOPS}]+\.[a-z]))[^\0-\x7f{_STOPS}][^\s{_STOPS}]*"
_URL = rf"{_START}(?:{_CHINESE_PART}|[!-~]*[\w/#=&%~+-])"
_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"

ADDRESS = f"{_URL}|{_EMAIL}"
_BACKSLASHED = rf"[^\s{_STOPS}`\"'<>|*]*"
# From a drive, a server, a variable or a dot. Chinese may run on from it, and nobody can tell where it ends.
WINDOWS_PATH = rf"(?:(?<![\w\\])[A-Za-z]:|%\w+%|(?<![!-~])(?:\\(?=\\\w)|\.\.?|~))\\(?![ *]){_BACKSLASHED}"
TEMPLATE_TAG = r"\{\{.*?\}\}|\{%.*?%\}"
TYPE_ARGUMENTS = r"(?<=\w)\\?<\w+(?:, ?[\w ]+)+\\?>"  # as in Map<K, V>
