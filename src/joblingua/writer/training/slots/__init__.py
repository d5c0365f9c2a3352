"""A model that writes wording around slots and never spells a value. Its samples make a phrase book."""
