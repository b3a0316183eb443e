# called by none
