"""Identification keys as their authors keep them.

`sdd.py` and `clavis.py` read a key that can be entered at any character, and `characters.py` makes a KB of it.
`numbered.py` and the couplet layout of tables read one that has a fixed path, and `couplets.py` makes a KB of that.
"""
