"""Does a whole ad contradict its vacancy's fields? `text` is the way in for one ad, and `table` for a file."""
