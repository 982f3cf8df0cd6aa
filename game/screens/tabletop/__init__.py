"""What the Death Race and the derby share at the screen.

A game brings a `BoardView` (its picture) and a `MoveChooser` for each kind of choice. A subclass of
`TabletopScreen` plays it, and `TablePlayback` shows its replay.
"""
