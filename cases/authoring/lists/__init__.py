"""Reads one of a fab's own lists, of tools, recipe parameters, alarms or rules, into the graph."""
