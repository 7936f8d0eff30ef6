"""Quick ways to the answers of growing.py and tree.py. There is no new algorithm here.

Property tests hold this code to theirs, so a reader may skip it.
"""
