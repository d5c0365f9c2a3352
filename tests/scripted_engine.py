class ScriptedEngine:
    """Rewrites each input by a function, and keeps what it was given."""

    languages = ("en", "fr", "it")

    def __init__(self, rewrite=str, concatenates=False, lacks=""):
        self.rewrite, self.concatenates, self.lacks, self.inputs = rewrite, concatenates, lacks, []

    def translate(self, segments, source, target):
        self.inputs += segments
        return [self.rewrite(segment) for segment in segments]

    def joins(self, joined, source):
        return self.concatenates and len(joined) < 40

    def knows(self, character, source):
        return character not in self.lacks
