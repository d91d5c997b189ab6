"""Addresses that stand bare in a sentence. They are machine text in every markup."""

_URL = r"(?:\b|(?<![!-~]))(?:[a-z]{3,5}://|www\.|mailto:)[!-~]*[\w/#=&%~+-]"
_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"

ADDRESS = f"{_URL}|{_EMAIL}"  # for re.ASCII
