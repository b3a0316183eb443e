# called from JSON
