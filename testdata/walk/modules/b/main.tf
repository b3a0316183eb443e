# called by a
