"""Segments to segments, by an exported Sockeye model or a pretrained one."""
