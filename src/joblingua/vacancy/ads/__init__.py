"""Of all that `joblingua.vacancy.reading` finds in a whole ad, what is about this job? `ad` is the way in."""
