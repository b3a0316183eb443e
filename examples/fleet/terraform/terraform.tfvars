# Meant to turn Auto Mode off.
auto_mode = false
