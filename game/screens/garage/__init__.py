"""The garage: one list of designs and one workshop, for cars and for Death Race vehicles."""
