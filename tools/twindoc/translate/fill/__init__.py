"""`twindoc translate`: finds the gaps in a translation, and fills them with what passes the guard."""
